"""The help texts that depend on a pack's rules."""

from typing import get_args

from fusefuda.engine import Text
from fusefuda.games.maidens_quest.content.difficulty import Tower, tower_for
from fusefuda.games.maidens_quest.content.icons import BASIC
from fusefuda.games.maidens_quest.content.sections import Rules
from fusefuda.games.maidens_quest.options import Difficulty


def texts_for(rules: Rules) -> dict[str, Text]:
    in_force = _house_rules(rules)
    texts = {
        "rules.08.title": Text("House rules", "ハウスルール"),
        "rules.08.body": Text(" ".join(each.en for each in in_force), "".join(each.ja for each in in_force)),
    }
    for difficulty in get_args(Difficulty):
        texts[f"option_help.difficulty.{difficulty}"] = _what_changes(tower_for(difficulty, rules))
    for icon in BASIC:
        texts[f"icon_help.{icon}"] = Text(
            "A basic icon. In the fan, it counts towards a need that shows it.",
            "基本アイコンです。扇にあれば、同じアイコンの条件に数えます。",
        )
    if not rules.new_face_at_once:
        texts["rules.04.body"] = Text(
            en="Items and health cards go fine, normal, damaged, and then hazard, broken or EXIT. "
            "A turned card shows its new icons from the next encounter on. "
            "Shields in the fan stop damage; the rest is paid by lowering cards with hearts. "
            "Wearing a card down is the only way to find an EXIT.",
            ja="道具と体力のカードは、上質・通常・損傷と下がり、最後は危険・破損・出口のどれかになります。"
            "新しい面が効くのは次の遭遇からです。ダメージは扇の盾で防ぎ、残りはハートのあるカードを下げて受けます。"
            "出口は、カードを使い込んだ先にだけ現れます。",
        )
    if not rules.downgrade_becomes_damage:
        texts["icon_help.downgrade"] = Text(
            en="You must lower a fan card, if you can. "
            "If it names icons, only a card that shows one is at risk.",
            ja="下げられるカードが扇にあれば、1枚を1段下げます。アイコンの指定があれば、それを持つカードだけが対象です。",
        )
    if not rules.icons_are_optional:
        texts["board.tip.fan"] = Text(
            en="Square icons must all be used, haste aside. Each button shows what its card would become.",
            ja="四角いアイコンは、俊足のほかはすべて使います。ボタンには変化後のアイコンが出ています。",
        )
    return texts


def _what_changes(tower: Tower) -> Text:
    rests, passes = len(tower.stages) - 1, tower.passes_at_the_top
    if tower.ending == "survived":
        top = Text("Lasting one pass there also wins.", "そこで1周耐えても勝ちです。")
    elif tower.is_endless:
        top = Text("There is no last pass.", "周の制限はありません。")
    elif passes == 1:
        top = Text("You have just one pass there to get out.", "そこで脱出できるのは1周の間だけです。")
    else:
        top = Text(f"You have {passes} passes there to get out.", f"そこから{passes}周以内に脱出します。")
    exits = Text(" An EXIT needs both its sets of icons.", "出口には両方の組のアイコンが要ります。")
    return Text(
        f"Level 4 comes after {rests} Rests. {top.en}{exits.en * tower.strict_exits}",
        f"休息{rests}回でレベル4。{top.ja}{exits.ja * tower.strict_exits}",
    )


def _house_rules(rules: Rules) -> list[Text]:
    lines = [
        (
            rules.icons_are_optional,
            "Helpful icons and rewards may be left unused.",
            "有利なアイコンと報酬は、使わなくてもかまいません。",
        ),
        (
            rules.downgrade_becomes_damage,
            "A plain downgrade with no card to lower is one damage.",
            "指定のない劣化は、下げるカードがなければ1ダメージになります。",
        ),
        (
            rules.rest_waits,
            "Rest, met in a search for hearts, waits until the encounter is over.",
            "ハートを探す途中で出た休息は、遭遇が終わるまで待ちます。",
        ),
        (
            rules.top_floor_limit,
            "Level 4 has a last pass on every difficulty.",
            "どの難しさでも、レベル4には最後の周があります。",
        ),
    ]
    return [Text(en, ja) for holds, en, ja in lines if holds] or [
        Text("This pack has none.", "このパックにはハウスルールがありません。")
    ]
