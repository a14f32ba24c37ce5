"""The master's standing orders, in words."""

from fusefuda.games.dungeon_desu.wire import TrapPlan, UnitId
from fusefuda_cli.games.dungeon_desu import units
from fusefuda_cli.games.dungeon_desu.typed import DungeonScene


def page(scene: DungeonScene) -> list[str]:
    words, lines = scene.words, []
    held = [card for card in scene.game["secrets"].hand if scene.cards.cards[card].type == "trap"]
    for hero, plan in scene.game["trap_plans"].items():
        lines.append(summary(scene, hero))
        lines += [f"  {place}. {_card(scene, plan, card)}" for place, card in enumerate(plan.cards, 1)]
        if unlisted := [card for card in held if card not in plan.cards]:
            lines.append(f"  {words('dungeon.plan_unlisted', cards=unlisted)}")
    return [*lines, "", words.say("trap_plan.note"), words("dungeon.plan_how"), words.say("trap_plan.rules")]


def summary(scene: DungeonScene, hero: UnitId) -> str:
    plan, words = scene.game["trap_plans"][hero], scene.words
    coming = words.say("trap_plan.next" if plan.card else "trap_plan.nothing", {"card": plan.card})
    return words("dungeon.plan", name=units.name(scene, hero), mode=plan.variant, next=coming)


def _card(scene: DungeonScene, plan: TrapPlan, card: str) -> str:
    note = "futile" if card in plan.futile else None if card in scene.game["secrets"].hand else "missing"
    if note is None:
        return scene.words.name("card", card)
    return scene.words("dungeon.plan_card", card=card, note=note)
