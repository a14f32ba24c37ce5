"""Jobs that a player may choose, and the Legendary Sword, which brings a job of its own."""

from fusefuda.engine import Choice, Seat, replace
from fusefuda.games.dungeon_desu import wire
from fusefuda.games.dungeon_desu.content.rulebook import Rulebook
from fusefuda.games.dungeon_desu.play import Choices, Play
from fusefuda.games.dungeon_desu.rules.equipment import wear
from fusefuda.games.dungeon_desu.rules.statuses import take_job
from fusefuda.games.dungeon_desu.state import HERO, State, counted
from fusefuda.games.dungeon_desu.wire import UnitId


def job_choices(book: Rulebook, state: State, names: list[UnitId]) -> Choices:
    return {
        f"change_job:{name}:{kind}": Choice({"kind": "change_job", "unit": name, "job": kind})
        for name in names
        if (unit := state.units[name]).cards
        for kind, job in book.jobs.items()
        if job.promotes == unit.kind and job.needs in unit.cards
    }


def change_job(play: Play, seat: Seat, action: wire.ChangeJob) -> None:
    take_job(play, action.unit, action.job)


def awaken_legend(play: Play) -> None:
    """The Legendary Sword comes as soon as all its conditions hold, in whichever order they came about."""
    state, legend = play.state, play.book.pack.legend
    if state.party.legend_found or state.cores_destroyed < legend.cores:
        return
    if legend.material in state.party.materials and (hero := play.living(HERO)):
        play.state = replace(play.state, deck=counted(state.deck, legend.card, -1))
        play.put_party(replace(play.state.party, legend_found=True))
        play.tell(wire.LegendAppeared(unit=HERO, card=legend.card))
        take_job(play, HERO, legend.job)
        wear(
            play,
            HERO,
            legend.card,
            [card for card in hero.cards if play.book.cards[card].type == "equipment"],
        )
