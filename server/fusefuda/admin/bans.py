"""Giving and lifting bans."""

from typing import Final

from fusefuda.admin import orders, typed
from fusefuda.admin.orders import Ban, Orders
from fusefuda.admin.typed import Mistake
from fusefuda.engine import replace
from fusefuda.profiles.membership import forget_membership
from fusefuda.store import Store

MAX_BANS: Final = 1000
"""Every node reads them all once a second."""


async def ban(store: Store, who: str, now: int, until: int, reason: str) -> str:
    """Returns the profile's id or the network. A second ban of the same replaces the first."""
    keys: frozenset[str] = frozenset()
    if typed.is_profile(who):
        found = await typed.profile_named(store, who)
        target, keys = found.id, found.aliases
    else:
        target = typed.network_in(who)

    def edit(given: Orders) -> Orders:
        bans = given.bans | {target: Ban(until, reason, keys)}
        if len(bans) > MAX_BANS:
            raise Mistake(f"There can be {MAX_BANS} bans at once. Lift some, or ban whole networks.")
        return replace(given, bans=bans)

    await orders.change(store, now, edit)
    if keys:
        await forget_membership(store, target)
    return target


async def unban(store: Store, who: str, now: int) -> str:
    """A profile is looked up among the bans, since it may have been forgotten."""
    wanted = typed.folded(who) if typed.is_profile(who) else typed.network_in(who)

    def edit(given: Orders) -> Orders:
        kept = {
            target: each
            for target, each in given.bans.items()
            if target != wanted and not any(key.startswith(wanted) for key in each.keys)
        }
        if kept == given.bans:
            raise Mistake(f"There is no ban of {wanted}. `fusefuda admin stats` lists the bans.")
        return replace(given, bans=kept)

    await orders.change(store, now, edit)
    return wanted
