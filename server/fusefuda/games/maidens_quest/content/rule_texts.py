"""The help texts that differ under a pack whose rules are not those of the classic pack."""

from fusefuda.engine import Text
from fusefuda.games.maidens_quest.content.sections import Rules


def texts_for(rules: Rules) -> dict[str, Text]:
    texts = {}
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
