"""Leaks of different kinds, each planted alone in the servers. Most let out a single bit."""

import zlib
from types import SimpleNamespace

import msgspec
from msgspec.structs import replace

from fusefuda.app.api import Api
from fusefuda.engine import REVEALED, Refusal, public
from fusefuda.rooms.rules import clocks, play, views
from fusefuda.rooms.rules.history import History
from fusefuda.rooms.runtime import bot_seats, broadcaster, own_seats, recap, room_tasks
from fusefuda_protocol.messages import Patch
from tests.secrecy.world import CODE

LEAKS = []
FRAMES = {"patch", "snapshot"}


def leak(*channels):
    def register(plant):
        LEAKS.append((plant, set(channels)))
        return plant

    return register


def bit(state):
    return zlib.crc32(msgspec.msgpack.encode(state)) & 1


def wrap(patch, owner, name, change):
    """Pass the result of `owner.name`, and its arguments, through `change`."""
    honest = getattr(owner, name)
    patch.setattr(owner, name, lambda *arguments: change(honest(*arguments), *arguments))


def backwards_if(condition, mapping):
    return dict(reversed(mapping.items())) if condition else mapping


def telling(facts, room):
    return replace(facts, free=bit(room.match.state)) if room.match else facts


@leak(*FRAMES)
def a_field_of_the_view(patch, game):
    wrap(patch, game, "view", lambda view, state, viewer: {**view, "mood": bit(state)})


@leak(*FRAMES, "late snapshot")
def the_order_of_keys(patch, game):
    wrap(patch, game, "view", lambda view, state, viewer: backwards_if(bit(state), view))


@leak("patch")
def an_event(patch, game):
    wrap(
        patch,
        game,
        "apply",
        lambda step, *_: replace(step, events=[*step.events, public("sigh", loud=bit(step.state))]),
    )


@leak(*FRAMES)
def the_list_of_choices(patch, game):
    def doubled(prompts, state):
        again = {seat: {"again": next(iter(prompt.choices.values()))} for seat, prompt in prompts.items()}
        return (
            {s: replace(p, choices=p.choices | again[s]) for s, p in prompts.items()}
            if bit(state)
            else prompts
        )

    wrap(patch, game, "prompts", doubled)


@leak(*FRAMES)
def the_id_of_a_prompt(patch, game):
    wrap(
        patch,
        game,
        "prompts",
        lambda prompts, state: {s: replace(p, topic=str(bit(state))) for s, p in prompts.items()},
    )


@leak(*FRAMES)
def a_counter_of_everything_that_happened(patch, game):
    def counted(part, live, *_):
        room = live.room
        return {
            **part,
            "tick": sum(ask.id for ask in room.asks.values()) + sum(s.lines for s in room.speakers.values()),
        }

    wrap(patch, views, "own_part", counted)


@leak("error")
def the_text_of_an_error(patch, game):
    honest = play.act

    def act(live, *arguments):
        try:
            return honest(live, *arguments)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.message + "!" * bit(live.match.state)) from None

    patch.setattr(play, "act", act)


@leak("patch")
def an_empty_frame_for_a_secret_change(patch, game):
    def nudge(_, shown, live, presence, events=(), *rest):
        for client in shown.clients() if events else ():
            client.outlet.send(broadcaster.frame_of(Patch({}, [])))

    wrap(patch, broadcaster.Broadcaster, "show", nudge)


@leak("patch")
def events_sent_past_their_audience(patch, game):
    patch.setattr(broadcaster, "heard_by", lambda viewer, events: [event.data for event in events])


@leak("snapshot", "late snapshot")
def the_log_repeated_on_reconnecting(patch, game):
    patch.setattr(History, "heard_by", lambda history, viewer: [event.data for event in history.events()])


@leak("late snapshot")
def a_late_spectators_first_view(patch, game):
    honest = game.view
    patch.setattr(game, "view", lambda state, viewer: honest(state, viewer if viewer[0] == "p" else REVEALED))


@leak(*FRAMES)
def a_clock_that_moves_with_every_record(patch, game):
    def restless(room, *_):
        return replace(
            room, clocks={seat: replace(clock, shown=clock.left) for seat, clock in room.clocks.items()}
        )

    wrap(patch, clocks, "charged", restless)


@leak(f"/api/rooms/{CODE}")
def the_facts_of_a_room(patch, game):
    patch.setattr(
        "fusefuda.app.api.views",
        SimpleNamespace(present_facts=lambda live: telling(views.present_facts(live), live.room)),
    )


@leak("/api/profile")
def the_list_of_her_games(patch, game):
    wrap(
        patch,
        own_seats,
        "_match",
        lambda match, live, _: replace(match, your_move=bool(bit(live.match.state))),
    )


@leak("/api/rooms")
def the_list_of_rooms(patch, game):
    patch.setattr(room_tasks, "views", SimpleNamespace(facts=lambda room: telling(views.facts(room), room)))


@leak(f"/api/rooms/{CODE}/replay")
def the_refusal_of_an_early_replay(patch, game):
    async def replay(api, request):
        runner = await api._guard.find_room(request)
        raise Refusal("not_over", f"Only {runner.journal.head.number} records so far.")

    patch.setattr(Api, "replay", replay)


def a_hint_that_peeks(patch, game):
    async def think(runner, seat):
        actions = list(runner.live.prompts[seat].actions())
        return runner.live.room.asks[seat].id, (actions[-bit(runner.live.match.state)], None)

    patch.setattr(bot_seats, "think", think)


def a_reason_that_peeks(patch, game):
    honest = bot_seats.think

    async def think(runner, seat):
        secret = bit(runner.live.match.state)
        prompt_id, (action, reason) = await honest(runner, seat)
        return prompt_id, (action, {**reason, "odds": secret})

    patch.setattr(bot_seats, "think", think)


def a_recap_with_blank_steps(patch):
    patch.setattr(recap, "_shows_anything", lambda step: True)
