"""The help that depends on a pack's rules. It adds to the texts in texts/, or stands in for one of them."""

from fusefuda.engine import Text
from fusefuda.games.dungeon_desu.content.parts import Rules


def help_texts(rules: Rules) -> dict[str, Text]:
    house, in_force = rules.house, _house_rules(rules)
    texts = {
        "rules.09.title": Text("House rules", "ハウスルール"),
        "rules.09.body": Text(" ".join(each.en for each in in_force), "".join(each.ja for each in in_force)),
    }
    if not rules.equip_any_time:
        texts["board.equip.when"] = _EQUIP_FIRST
    if not house.cap_monsters:
        texts["board.summon.note"] = Text(
            "A new monster acts from your next turn.", "呼んだ魔物は次のターンから動けます。"
        )
    if not house.close_portals:
        texts["off.no_portal"] = Text(
            "No portal has a free square.", "どのポータルにも空きマスがありません。"
        )
    if not house.limit_swap:
        texts["board.guide.lay_chip.swap"] = Text(
            "Choose a square for a trap chip. It can then be swapped in secret.",
            "罠チップを置くマスを選んでください。そのあとこっそり入れ替えられます。",
        )
    return texts


_EQUIP_FIRST = Text("A hero changes cards before moving or acting.", "付け替えは、移動や行動の前だけです。")


def _house_rules(rules: Rules) -> list[Text]:
    house, gold, mana = rules.house, rules.gold_income_cap, rules.mana_income_cap
    lines = [
        (
            house.cap_monsters,
            f"The most monsters that the dungeon holds is {rules.monster_cap}.",
            f"魔物は同時に{rules.monster_cap}体まで。",
        ),
        (
            house.close_portals,
            "A hero on or beside a portal closes it.",
            "勇者側がそばにいるポータルは使えない。",
        ),
        (
            house.cap_income,
            f"Moving earns at most {gold} gold or {mana} mana in a turn.",
            f"移動で得られるのは、1ターンに金貨{gold}・マナ{mana}まで。",
        ),
        (house.protect_legend, "The True Hero's sword never breaks.", "真なる勇者の剣は壊れない。"),
        (house.return_broken_cards, "A broken card returns to the deck.", "壊れたカードは山札に戻る。"),
        (
            house.delay_reshuffle,
            f"A reshuffle is followed by a {rules.reshuffle_wait}-turn wait.",
            f"シャッフルのあと{rules.reshuffle_wait}ターンは、次のシャッフルができない。",
        ),
        (
            house.limit_spark,
            "A skill that hits a sheet reaches its user's own, or one that touches it.",
            "シート全体へのスキルは、自分のシートか接するシートにだけ届く。",
        ),
        (
            house.tie_boulder_to_trap,
            "A rolling trap must cross its chip.",
            "転がる罠は、そのチップを必ず通る。",
        ),
        (
            house.limit_swap,
            "Chips are swapped once a turn, and not within two squares of a hero.",
            "チップの入れ替えは1ターンに1回で、勇者側から2マス以内ではできない。",
        ),
        (
            house.limit_chips,
            "No chip is placed in the starting area at set-up, beside a hero, or too far from the entrance.",
            "チップは、準備中の開始エリア、勇者側の隣、入り口から遠すぎるマスには置けない。",
        ),
        (bool(rules.material_prices), "The shop sells some materials.", "一部の素材は店で買える。"),
        (
            bool(rules.breather_hp),
            f"As the heroes' turn begins, each heals {rules.breather_hp} unless poisoned or beside a foe.",
            f"勇者側のターンの始めに、毒でなく隣に敵もいない仲間はHPを{rules.breather_hp}回復する。",
        ),
        (not rules.equip_any_time, _EQUIP_FIRST.en, _EQUIP_FIRST.ja),
    ]
    return [Text(en, ja) for holds, en, ja in lines if holds] or [
        Text("This pack has none.", "このパックにはハウスルールがない。")
    ]
