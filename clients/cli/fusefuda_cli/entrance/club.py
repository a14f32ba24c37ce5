"""Getting into a server that is for members only."""

from fusefuda_cli.connector import Connector
from fusefuda_protocol.api import Refused, server_url
from fusefuda_protocol.club import read_join_link
from fusefuda_protocol.codes import read_invitation


async def follow_join_link(connector: Connector, typed: str | None) -> bool:
    """Join the link's club, and make its server the current one. False if it is no join link."""
    if (link := read_join_link(typed or "")) is None:
        return False
    server = connector.locate(link.address)[0] if names_a_room(link.address) else server_url(link.address)
    await enter(connector, server, club_key=link.club_key)
    connector.server = server
    return True


def names_a_room(typed: str) -> bool:
    invitation = read_invitation(typed)
    return invitation is not None and invitation.server is not None


async def enter(
    connector: Connector, server: str, club_key: str | None = None, code: str | None = None
) -> None:
    """A member needs neither, so a link that she has kept goes on working after the club's key changes."""
    api = await connector.api(server)
    try:
        await connector.profile(server)
    except Refused as refusal:
        if refusal.code != "members_only":
            raise
        await api.join_club(club_key, code=code)
