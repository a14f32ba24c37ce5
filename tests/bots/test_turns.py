import asyncio

from fusefuda.bots.turns import PATIENCE, Crowded, Rank, Turns


async def served(asked, backlog=1000):
    """Everyone asks while the one worker is busy. Gives the order of service, and who was put out."""
    turns, order, put_out = Turns(1, backlog), [], []

    async def ask(address, rank):
        try:
            async with turns.take(address, rank):
                order.append((address, rank))
                await asyncio.sleep(0)
        except Crowded:
            put_out.append((address, rank))

    async with turns.take("first"):
        tasks = [asyncio.create_task(ask(*each)) for each in asked]
        await asyncio.sleep(0)
    await asyncio.gather(*tasks)
    return order, put_out


async def test_hints_come_first_then_seated_then_watched_then_deserted_rooms():
    order, _ = await served([("a", rank) for rank in reversed(Rank)])
    assert [rank for _, rank in order] == [Rank.HINT, Rank.SEATED, Rank.WATCHED, Rank.DESERTED]


async def test_within_a_rank_addresses_take_turns():
    order, _ = await served([(address, Rank.WATCHED) for address in "aaaaabbc"])
    assert "".join(address for address, _ in order) == "abcabaaa"


async def test_a_flood_of_hints_starves_no_lower_rank():
    lower = [("b", rank) for rank in Rank if rank != Rank.HINT]
    order, _ = await served([("a", Rank.HINT)] * 100 + lower)
    assert order[PATIENCE : PATIENCE + 3] == lower


async def test_many_addresses_in_a_lower_rank_get_one_turn_in_nine_between_them():
    order, _ = await served([(str(n), Rank.WATCHED) for n in range(100)] + [("a", Rank.SEATED)] * 80)
    assert [rank for _, rank in order[:90]].count(Rank.WATCHED) == 10


async def test_a_full_backlog_costs_the_address_that_filled_it_its_least_urgent_work():
    asked = [("a", Rank.WATCHED)] + [("a", Rank.HINT)] * 8 + [("b", Rank.DESERTED)] * 2 + [("a", Rank.HINT)]
    order, put_out = await served(asked, backlog=10)
    assert sorted(put_out) == [("a", Rank.HINT), ("a", Rank.HINT), ("a", Rank.WATCHED)]
    assert order.count(("b", Rank.DESERTED)) == 2


async def test_whoever_gives_up_waiting_or_working_loses_no_turn_for_the_others():
    turns = Turns(1, 3)

    async def stay():
        async with turns.take("a"):
            await asyncio.Event().wait()

    for _ in range(3):
        tasks = [asyncio.create_task(stay()) for _ in range(3)]
        await asyncio.sleep(0)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        assert all(task.cancelled() for task in tasks)
