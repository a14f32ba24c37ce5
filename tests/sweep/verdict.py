"""Whether an ending's words are true. The truth is the rehearsal's, and the words to look for are our own."""

import re

from tests.sweep.table import NAMES, SPECTATOR

HEADINGS = {
    "won": "Victory|勝利",
    "lost": "Defeat|敗北",
    "nobody": "Nobody wins|勝者なし",
    "over": "is over|対戦終了",
}
CAUSES = {
    "master_slain": "struck the master down|killed the master|マスターを討ち取|マスターが[^、。]*倒れ",
    "cores_destroyed": "last of the four cores|4つ目のコア",
    "party_wiped": "last of the party|最後に残った",
    "time_up": "held out|found no way out|守りきり|出口を見つけられ",
    "captor_defeated": "defeated|を倒しました",
    "escaped": "escaped|脱出しました",
    "survived": "outlasted|耐え抜きました",
    "out_of_health": "no heart left|ハートが尽き",
}
FORFEITS = {
    "resign": ("resigned", "投了"),
    "stay_away": ("away", "離れ|戻らな"),
    "run_out_of_time": ("out of time", "時間切れ"),
}
YOU = r"\bYou\b|あなた"


def untruths(look, match, viewer, forfeit=None):
    """`forfeit` names the way in which the match's one resigned seat left it."""
    winners, words = match.outcome.winners, look["verdict"].removeprefix(look["heading"])
    faults = []

    def require(what, pattern, text=words):
        if not re.search(pattern, text, re.IGNORECASE):
            faults.append(f'untrue ending: {what} | no "{pattern}" in "{text}"')

    def name_of(seat):
        return f"{YOU}|{NAMES[seat]}" if seat == viewer else NAMES[seat]

    result = "over" if viewer == SPECTATOR else "won" if viewer in winners else "lost"
    require("result", HEADINGS[result] + ("" if winners else f"|{HEADINGS['nobody']}"), look["heading"])
    if len(match.seats) > 1:
        named = " ".join(re.findall(r"Won by[^.]*|勝者：.*", words))
        for seat in match.seats:
            if seat in winners:
                require("winner", name_of(seat), named)
            elif re.search(name_of(seat), named):
                faults.append(f'untrue ending: winner | {NAMES[seat]} did not win: "{words}"')
    # In Maiden's Quest each seat's quest has an ending of its own, which must be told under her name.
    quests = getattr(match.position.match.state, "quests", {})
    fates = {seat: quest.ending for seat, quest in quests.items() if quest.ending in CAUSES}
    for seat, fate in fates.items():
        require("cause", f"({name_of(seat)})[^.。]*({CAUSES[fate]})")
    told = {cause for cause, pattern in CAUSES.items() if re.search(pattern, words)}
    if told != (true := {match.outcome.reason, *fates.values()} - {"resigned"}):
        faults.append(f'untrue ending: cause | {sorted(true)} is told as "{words}"')
    if forfeit:
        [seat] = match.position.match.resigned
        who = YOU if seat == viewer else NAMES[seat]
        sentences = [
            each for each in re.split("[.。]", words) if re.search("|".join(FORFEITS[forfeit]), each)
        ]
        require("forfeit", who, sentences[0] if sentences else f"(no sentence for {forfeit})")
    return faults
