"""What the board's figures and statuses mean, with a pack's numbers."""

from fusefuda.engine import Text
from fusefuda.games.dungeon_desu.content.parts import Rules


def term_texts(rules: Rules) -> dict[str, Text]:
    texts: dict[str, Text] = {}
    for term, (name, meaning) in _terms(rules).items():
        texts |= {f"term.{term}": name, f"term_help.{term}": meaning}
    for status, meaning in _statuses(rules).items():
        # A unit's card reads the first, and the list of terms the second.
        texts |= {f"status_text.{status}": meaning, f"status_help.{status}": meaning}
    return texts


def _statuses(rules: Rules) -> dict[str, Text]:
    return {
        "poisoned": Text(
            f"Loses {rules.poison_damage} HP at the start of each of its turns.",
            f"自分のターンの始めごとに、HPを{rules.poison_damage}失う。",
        ),
        "held": Text("Cannot move or use skills, but can attack.", "移動とスキルができない。攻撃はできる。"),
        "paralysed": Text("Cannot move, attack or use skills.", "移動も攻撃もスキルもできない。"),
        "drunk": Text(
            "Cannot use skills, except Rampage. If it has not acted when the turn ends, it hits a "
            "random unit in reach, friend or foe, even when attacks on allies are off. It then "
            "sobers on an even roll, but the Queen never does by herself.",
            "大暴れ以外のスキルが使えない。行動せずにターンを終えると、味方への攻撃が禁止でも、届"
            "く相手を敵味方かまわず1体殴る。そのあと偶数が出れば酔いが覚めるが、クイーンは自然に"
            "は覚めない。",
        ),
        "guarded": Text("Takes half damage, except from poison.", "毒以外のダメージが半分になる。"),
        "enraged": Text(f"Has {rules.rage_atk} more ATK.", f"ATKが{rules.rage_atk}上がる。"),
    }


def _earning(rules: Rules, cap: int) -> Text:
    if rules.house.cap_income:
        return Text(
            f"Each unit that moves earns 1, up to {cap} a turn.",
            f"動いたユニットごとに1（1ターンに{cap}まで）得ます。",
        )
    return Text("Each unit that moves earns 1.", "動いたユニットごとに1得ます。")


def _terms(rules: Rules) -> dict[str, tuple[Text, Text]]:
    gold, mana = _earning(rules, rules.gold_income_cap), _earning(rules, rules.mana_income_cap)
    return {
        "turn": (
            Text("Turn", "ターン"),
            Text(
                "The master goes, then the heroes. If the last turn ends undecided, the master wins.",
                "マスター、勇者側の順に動きます。最後のターンで決着しなければマスターの勝ちです。",
            ),
        ),
        "cores": (
            Text("Cores", "コア"),
            Text(
                "How many still lie among the chips. The heroes win by breaking them all.",
                "チップの中に残っている数です。すべて壊せば勇者側の勝ちです。",
            ),
        ),
        "gold": (
            Text("Gold", "金貨"),
            Text(
                f"The party's money for the shop. {gold.en} Kills and chests give more.",
                f"店で使うパーティーのお金です。{gold.ja}魔物や宝箱からも手に入ります。",
            ),
        ),
        "mana": (
            Text("Mana", "マナ"),
            Text(
                f"Buys monsters, traps and goods. A prayer gives {rules.prayer_mana}. {mana.en}",
                f"魔物や罠、闇市の品に使います。祈ると{rules.prayer_mana}、{mana.ja}",
            ),
        ),
        "hand": (
            Text("The master's hand", "マスターの手札"),
            Text(
                "Secret traps and goods. With no trap card, a trap chip does nothing.",
                "秘密の罠や品物です。罠カードがなければ、罠チップは何もしません。",
            ),
        ),
        "hp": (Text("HP", "HP"), Text("Health. A unit falls at 0.", "体力です。0になると倒れます。")),
        "atk": (
            Text("ATK", "ATK"),
            Text(
                "The damage of an attack, before skills and armour.",
                "攻撃のダメージです。スキルや防御で増減します。",
            ),
        ),
        "armour": (
            Text("Armour", "防御"),
            Text(
                "Comes off the damage of each attack, down to 1.",
                "攻撃のダメージをこの分だけ減らします（最低1）。",
            ),
        ),
        "moves": (
            Text("Moves", "移動方向"),
            Text(
                "The directions in which a unit walks and attacks. A die gives its steps each turn.",
                "歩いたり攻撃したりできる方向です。歩数は毎ターンのダイスで決まります。",
            ),
        ),
        "material": (
            Text("Material", "素材"),
            Text(
                "Slain monsters drop these, and recipes make cards of them.",
                "倒した魔物が落とします。レシピでカードにできます。",
            ),
        ),
        "star": (
            Text("☆", "☆"),
            Text(
                "A card that the shop never sells. Some open an advanced job.",
                "店では買えないカードです。上級職への道を開くものもあります。",
            ),
        ),
    }
