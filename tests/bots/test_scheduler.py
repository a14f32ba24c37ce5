import asyncio

from fusefuda.bots.scheduler import MAX_PASSED_OVER, BacklogFull, Priority, Scheduler


async def served(asked, backlog=1000):
    """Everyone asks while the one worker is busy. Gives the order of service, and who was put out."""
    turns, order, put_out = Scheduler(1, backlog), [], []

    async def ask(address, priority):
        try:
            async with turns.take(address, priority):
                order.append((address, priority))
                await asyncio.sleep(0)
        except BacklogFull:
            put_out.append((address, priority))

    async with turns.take("first"):
        tasks = [asyncio.create_task(ask(*each)) for each in asked]
        await asyncio.sleep(0)
    await asyncio.gather(*tasks)
    return order, put_out


async def test_hints_come_first_then_seated_then_watched_then_deserted_rooms_then_reviews():
    order, _ = await served([("a", priority) for priority in reversed(Priority)])
    assert [priority for _, priority in order] == [
        Priority.HINT,
        Priority.SEATED,
        Priority.WATCHED,
        Priority.UNWATCHED,
        Priority.REVIEW,
    ]


async def test_within_a_priority_addresses_take_turns():
    order, _ = await served([(address, Priority.WATCHED) for address in "aaaaabbc"])
    assert "".join(address for address, _ in order) == "abcabaaa"


async def test_a_flood_of_hints_starves_no_lower_priority():
    lower = [("b", priority) for priority in Priority if priority != Priority.HINT]
    order, _ = await served([("a", Priority.HINT)] * 100 + lower)
    assert order[MAX_PASSED_OVER : MAX_PASSED_OVER + len(lower)] == lower


async def test_many_addresses_in_a_lower_priority_get_one_turn_in_nine_between_them():
    order, _ = await served([(str(n), Priority.WATCHED) for n in range(100)] + [("a", Priority.SEATED)] * 80)
    assert [priority for _, priority in order[:90]].count(Priority.WATCHED) == 10


async def test_a_full_backlog_costs_the_address_that_filled_it_its_least_urgent_work():
    asked = (
        [("a", Priority.WATCHED)]
        + [("a", Priority.HINT)] * 8
        + [("b", Priority.UNWATCHED)] * 2
        + [("a", Priority.HINT)]
    )
    order, put_out = await served(asked, backlog=10)
    assert sorted(put_out) == [("a", Priority.HINT), ("a", Priority.HINT), ("a", Priority.WATCHED)]
    assert order.count(("b", Priority.UNWATCHED)) == 2


async def test_whoever_gives_up_waiting_or_working_loses_no_turn_for_the_others():
    turns = Scheduler(1, 3)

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
