"""Making two devices' keys open one profile. Either device may show the code, and the other takes it."""

from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import PRIVATE
from fusefuda_cli.dialog import Dialog, pick
from fusefuda_cli.entrance.club import enter
from fusefuda_cli.words import Words
from fusefuda_protocol.api import server_url
from fusefuda_protocol.bodies import Profile
from fusefuda_protocol.codes import read_invitation, read_pairing_code, read_pairing_server
from fusefuda_protocol.redaction import without_credentials


def is_pairing(typed: str | None) -> bool:
    return typed is not None and read_invitation(typed) is None and read_pairing_code(typed) is not None


def holdings(words: Words, profile: Profile) -> str:
    return words("profile.holds", games=len(profile.matches), unlocks=sum(map(len, profile.unlocks.values())))


async def offer_code(connector: Connector, dialog: Dialog) -> None:
    words, api = connector.words, await connector.api()
    offer = await api.pair(await connector.working_key())
    if (code := read_pairing_code(offer.code)) is None:
        raise words.mistake("pairing_code")
    connector.credentials.mark_profile_shared(connector.server)
    lines = [
        words("pair.how"),
        words("pair.code", code=f"{code[:5]}-{code[5:]}"),
        words("pair.warning", minutes=offer.expires_in // 60),
    ]
    await dialog.show_link(words("profile.pair"), lines, f"{without_credentials(api.server)}/#pair={code}")


async def take_code(connector: Connector, dialog: Dialog, typed: str) -> None:
    """A link names its server, which becomes the current one if the profiles are joined."""
    if (code := read_pairing_code(typed)) is None:
        raise connector.words.mistake("pairing_code")
    linked = read_pairing_server(typed)
    server = await connector.known_address(server_url(linked)) if linked else connector.server
    if server == PRIVATE:
        raise connector.words.mistake("pairing_server")
    await enter(connector, server, code=code)
    if await join_profiles(connector, dialog, server, code=code):
        connector.server = server


async def join_profiles(
    connector: Connector, dialog: Dialog, server: str, code: str | None = None, other: str | None = None
) -> bool:
    """Says what would be joined and asks, even through a pipe: a join cannot be undone."""
    words, api = connector.words, await connector.api(server)
    key = await connector.working_key(server)
    answer = await api.join_profiles(key, code=code, other=other)
    if not answer.same:
        question = words(
            "pair.sure",
            server=words("private") if server == PRIVATE else server,
            own=holdings(words, answer.own),
            other=holdings(words, answer.other),
        )
        if not await pick(dialog, question, [(words("pair.no"), False), (words("pair.yes"), True)]):
            return False
        connector.credentials.mark_profile_shared(server)
        answer = await api.join_profiles(key, code=code, other=other, confirm=True)
    result = words("pair.joined" if answer.joined else "pair.same", holds=holdings(words, answer.own))
    await dialog.show(words("pair.title"), [result])
    return True
