"""Whether the dice came from the seed that was promised and the entropy that was sent."""

import asyncio
import hashlib

from fusefuda_cli.credentials import Seat
from fusefuda_cli.replay.recording import Recording, ReplayFile
from fusefuda_cli.words import Words
from fusefuda_protocol.api import Api, Refused
from fusefuda_protocol.messages import RETRYABLE

_TRIES = 3


def judge(file: ReplayFile, remembered: Seat, seat: str | None, words: Words) -> tuple[bool, str]:
    """Without `seat`, the remembered entropy may be any seat's."""
    try:
        kept = hashlib.sha256(bytes.fromhex(file.seed)).hexdigest() == remembered.commitment
    except ValueError:
        kept = False
    if not kept:
        return False, words("dice.wrong_seed")
    if remembered.entropy in ([file.entropy.get(seat, "")] if seat else file.entropy.values()):
        return True, words("dice.holds", rest=words("dice.rest"))
    if remembered.entropy is None or remembered.entropy_raced:
        return True, words("dice.seed_holds", variant=remembered.commitment_phase, rest=words("dice.rest"))
    return False, words("dice.wrong_entropy")


async def check_dice(api: Api, remembered: Seat, seat: str | None, words: Words) -> tuple[bool | None, str]:
    """None if the replay could not be had."""
    for attempt in range(1, _TRIES + 1):
        try:
            return judge(
                Recording(await api.replay(remembered.code), remembered.code, words).file,
                remembered,
                seat,
                words,
            )
        except Refused as refusal:
            cause = words.refusal(refusal)
            if refusal.code not in (*RETRYABLE, "not_over", "unreachable") or attempt == _TRIES:
                break
            await asyncio.sleep(attempt / 2)
    return None, words("dice.unchecked", cause=cause)
