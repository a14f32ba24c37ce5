"""A pack's cards in words, so that a card's text can never disagree with its icons."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Final

from fusefuda.engine import Text
from fusefuda.games.maidens_quest.content.cards import Face, Faces, cards_of
from fusefuda.games.maidens_quest.content.icons import Icon, basics_named, kind_of
from fusefuda.games.maidens_quest.content.needs import Way
from fusefuda.games.maidens_quest.content.sections import Captor, Maiden, Sections, Treasure, Unlock

_EN, _JA = 0, 1
_ICONS: Final = {
    "melee": ("melee", "武力"),
    "key": ("key", "鍵"),
    "magic": ("magic", "魔法"),
    "faith": ("faith", "信仰"),
    "charm": ("charm", "魅力"),
    "cunning": ("cunning", "機転"),
    "special": ("special", "特技"),
    "haste": ("haste", "俊足"),
    "wild": ("wild", "ワイルド"),
    "evade": ("evade", "回避"),
    "+1": ("+1 card", "＋1枚"),
    "+2": ("+2 cards", "＋2枚"),
    "+3": ("+3 cards", "＋3枚"),
    "foresight": ("foresight", "予見"),
    "upgrade": ("upgrade", "強化"),
    "downgrade": ("downgrade", "劣化"),
    "treasure": ("treasure", "財宝"),
    "damage": ("damage", "ダメージ"),
    "shield": ("shield", "盾"),
    "heart": ("heart", "ハート"),
    "gift": ("gift", "贈り物"),
    "double": ("double", "倍加"),
    "seal": ("seal", "封印"),
}
_FACES: Final = {
    "fine": ("fine", "上質"),
    "normal": ("normal", "通常"),
    "damaged": ("damaged", "損傷"),
    "hazard": ("hazard", "危険"),
    "broken": ("broken", "破損"),
    "exit": ("EXIT", "出口"),
    "unresolved": ("unresolved", "未解決"),
    "resolved": ("resolved", "解決済み"),
    "upper": ("roused", "奮起"),
    "lower": ("weary", "疲労"),
    "open": ("open", "開封済み"),
    "closed": ("closed", "未開封"),
    "front": ("in a fan", "扇の中"),
}
_PHRASES: Final = {
    "comma": (", ", "、"),
    "or": (" or ", " または "),
    "nothing": ("nothing", "なし"),
    "naming": ("{} ({})", "{}（{}）"),
    "any": ("any {1} of {0}", "{0}から計{1}"),
    "line": ("{}: {}", "{}：{}"),
    "challenge": ("level {}. Needs {}. FAIL: {}. In a fan: {}", "レベル{}。条件：{}。失敗：{}。扇の中：{}"),
    "reward": (". Reward: {}", "。報酬：{}"),
    "ability": ("Special", "特技"),
    "unlock": ("Unlock", "解放条件"),
}
_FEATS: Final = {
    "overcome": ("overcome {} obstacles in one quest", "1回の冒険で障害を{}枚解決する"),
    "fine": ("end a quest with {} fine cards", "上質なカード{}枚を持って冒険を終える"),
    "treasures": ("open {} treasures in one quest", "1回の冒険で財宝を{}枚開ける"),
    "gifts": ("receive {} gifts in one quest", "1回の冒険で贈り物を{}枚受け取る"),
    "hearts": ("win with {} hearts left", "ハートを{}つ以上残して勝つ"),
    "escaped": ("escape through an EXIT", "出口から脱出する"),
    "captor_defeated": ("defeat a captor", "塔の主を倒す"),
}


def texts_from(pack: Sections) -> dict[str, Text]:
    cards = cards_of(pack)
    texts = {f"face.{name}": Text(en=en, ja=ja) for name, (en, ja) in _FACES.items()}
    printed = [icon for faces in cards.values() for face in faces.values() for icon in _icons_on(face)]
    texts |= {f"icon.{icon}": _in_both(partial(_icon, icon)) for icon in dict.fromkeys([*_ICONS, *printed])}
    for _, card, table in pack.every_card():
        unlock = table.unlock if isinstance(table, Treasure) else None
        texts[f"card.{card}"] = table.name
        texts[f"card_text.{card}"] = _in_both(partial(_card_text, cards[card], unlock))
        for face in cards[card].values():
            if face.challenge:
                texts[f"need.{card}"] = _in_both(partial(_ways, face.challenge.ways))
            if face.challenge and face.name == "exit":
                texts[f"strict_need.{card}"] = _in_both(partial(_ways, face.challenge.strict_ways))
        if isinstance(table, Maiden | Captor):
            texts[f"blurb.{card}"] = table.blurb
        if unlock:
            texts[f"unlock.{card}"] = _in_both(partial(_unlock, table.name, unlock))
    return texts


def _in_both(say: Callable[[int], str]) -> Text:
    return Text(en=say(_EN), ja=say(_JA))


def _icons_on(face: Face) -> Iterator[Icon]:
    yield from (*face.icons, *face.ability)
    if face.challenge:
        yield from (*face.challenge.fail, *face.challenge.reward)


def _icon(icon: Icon, language: int) -> str:
    name, named = _ICONS[kind_of(icon)][language], basics_named(icon)
    return _PHRASES["naming"][language].format(name, _either(named, language)) if named else name


def _either(icons: Sequence[Icon], language: int) -> str:
    return "/".join(_ICONS[icon][language] for icon in icons)


def _times(name: str, count: int) -> str:
    return name if count == 1 else f"{name}×{count}"


def icons_in_words(icons: Sequence[Icon], language: int = _EN) -> str:
    names = [_times(_icon(icon, language), count) for icon, count in Counter(icons).items()]
    return _PHRASES["comma"][language].join(names) or _PHRASES["nothing"][language]


def _ways(ways: Sequence[Way], language: int) -> str:
    def term(icons: Sequence[Icon], need: int) -> str:
        names = _either(icons, language)
        return _PHRASES["any"][language].format(names, need) if len(icons) > 1 else _times(names, need)

    return _PHRASES["or"][language].join(" + ".join(term(*each) for each in way) for way in ways)


def _card_text(faces: Faces, unlock: Unlock | None, language: int) -> str:
    lines = []
    for name, label in _FACES.items():
        if face := faces.get(name):
            lines.append((label[language], _face_text(face, language)))
            if face.ability:
                lines.append((_PHRASES["ability"][language], icons_in_words(face.ability, language)))
    if unlock:
        lines.append((_PHRASES["unlock"][language], _FEATS[unlock.feat][language].format(unlock.count)))
    return "\n".join(
        _PHRASES["line"][language].format(head[0].upper() + head[1:], body) for head, body in lines
    )


def _face_text(face: Face, language: int) -> str:
    icons, challenge = icons_in_words(face.icons, language), face.challenge
    if challenge is None:
        return icons
    need, fail = _ways(challenge.ways, language), icons_in_words(challenge.fail, language)
    text = _PHRASES["challenge"][language].format(challenge.level, need, fail, icons)
    if challenge.reward:
        text += _PHRASES["reward"][language].format(icons_in_words(challenge.reward, language))
    return text


def _unlock(name: Text, unlock: Unlock, language: int) -> str:
    feat = _FEATS[unlock.feat][language].format(unlock.count)
    return _PHRASES["line"][language].format((name.en, name.ja)[language], feat)
