"""A person who is present has a way on within a stated time, and one who owes nothing loses nothing."""

from fusefuda.rooms.rules import absence, lobby, rematch, views
from fusefuda.rooms.rules.presence import LONGEST_STEP_MS, Audience, Stopwatch
from fusefuda.rooms.rules.settle import settle

STATED_SECONDS = {"lobby": 30, "playing": 120, "over": 30}


class Stranded(AssertionError):
    pass


def check_ways_on(live, tokens):
    """Let the stated time pass on a copy of the room, with the holders of `tokens` present and idle."""
    if not tokens:
        return
    before = live.room
    live, presence = waited(live, tokens, STATED_SECONDS[before.phase])
    assert all(live.room.seat_of(token) for token in tokens), "a present person lost her seat"
    assert live.room.match == before.match, "waiting changed the match"
    for seat in presence.present:
        {"lobby": in_the_lobby, "playing": in_the_match, "over": after_the_match}[before.phase](
            live, presence, seat
        )


def waited(live, tokens, seconds):
    stopwatch, now = Stopwatch(), 0
    while True:
        present = frozenset(filter(None, map(live.room.seat_of, tokens)))
        stopwatch = stopwatch.looking(live.room, live.prompts, present, now)
        presence = stopwatch.presence(live.room, live.room.settings.waits, present, Audience())
        if change := absence.next_step(live, presence):
            live = settle(live, change, now, True)
        elif now >= seconds * 1000:
            return live, presence
        else:
            now += LONGEST_STEP_MS


def in_the_lobby(live, presence, seat):
    """A present host can put a bot in every seat that nobody is in. Then only the present are awaited."""
    host = live.room.host
    if host not in presence.present:
        raise Stranded(f"{seat} waits for an absent host")
    if live.room.settings.quick and set(live.room.people) - presence.present:
        raise Stranded(f"{seat} waits for a stranger who never came")
    for other in set(live.room.people) - presence.present:
        live = lobby.free_seat(live, host, other, presence).after
    while live.room.free_seats:
        live = lobby.add_bot(live, host, "easy").after
    assert live.room.match or (live.prompts and presence.present.issuperset(live.prompts))


def in_the_match(live, presence, seat):
    claims = views.own_part(live, seat, presence).get("can", {}).get("claim", {})
    assert all(other in live.prompts and other not in presence.present for other in claims), "robbed"
    holding_up = set(live.prompts).intersection(live.room.people) - presence.present
    if seat not in live.match.resigned and holding_up != set(claims):
        raise Stranded(f"{seat} can do nothing about {holding_up}")


def after_the_match(live, presence, seat):
    """If all who are present ask for a rematch, they get one, with a present host."""
    if live.room.next:
        return
    assert presence.present.issuperset(live.room.rematch), "an absent person's offer stands"
    for each in presence.present:
        live = change.after if (change := rematch.ask(live, each, None)) else live
    if not rematch.is_agreed(live.room, presence):
        raise Stranded(f"{seat} waits for a rematch with someone who has gone")
    members = rematch.next_table(live)[1]
    assert {each for each, member in members.items() if not member.bot} == presence.present
