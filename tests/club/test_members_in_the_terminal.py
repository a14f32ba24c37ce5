import socket

from fusefuda_cli.credentials import Credentials
from fusefuda_protocol.api import Api
from fusefuda_protocol.bodies import NewRoom
from fusefuda_protocol.codes import new_token
from tests.cli.piped import Piped
from tests.club.club import join_link


async def test_the_terminal_joins_once_remembers_it_and_prints_no_credentials(club, tmp_path):
    address = club.url.replace("://", "://ann:hunter2@")
    async with Api(join_link(club.url)) as api:
        code = await api.create_room(NewRoom("shell-game"))
    async with Piped(tmp_path, f"{address}/r/{code}", "--plain") as stranger:
        assert await stranger.finish() == 1
    assert "Ask a member for the join link" in stranger.errors
    async with Piped(tmp_path, join_link(address), "--plain") as joining:
        await joining.question()
        assert club.url in joining.output
    async with Piped(tmp_path, f"{address}/r/{code}", "--plain") as member:
        await member.expect(f"{club.url}/r/{code}")
    async with Piped(tmp_path, "--my-games") as listing:
        assert await listing.finish() == 0
    assert f"@ {club.url}" in listing.output
    said = "".join(each.output + each.errors for each in (stranger, joining, member, listing))
    kept = "".join(file.read_text() for file in tmp_path.rglob("*.json"))
    assert "hunter2" not in said
    assert "lantern" not in said + kept


async def test_a_second_terminal_gets_in_by_pairing(club, tmp_path):
    async with Api(join_link(club.url)) as api:
        code = (await api.pair(api.profile_key)).code
    async with Piped(tmp_path, f"{club.url}/#pair={code}", "--plain") as client:
        await client.choose("Yes, join them")
        await client.expect("Both devices now open one profile")


async def test_an_error_names_the_server_without_its_credentials(tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unheard.getsockname()[1]}"
        link = join_link(f"http://ann:hunter2@{host}")
        async with Piped(tmp_path, "--server", link, "--json", "--resume", "--lang", "ja") as client:
            assert await client.finish() == 1
    assert f"http://{host}" in client.errors
    assert "hunter2" not in client.output + client.errors


async def test_a_terminal_whose_key_was_replaced_elsewhere_can_join_again(club, tmp_path):
    credentials = Credentials(tmp_path / "fusefuda")
    old = credentials.profile_key(club.url)
    async with Api(join_link(club.url), old) as api:
        await api.replace_key(old, new_token())
    async with Piped(tmp_path, "--server", join_link(club.url), "--game", "shell-game", "--plain") as client:
        await client.expect(f"{club.url}/r/")
    assert credentials.profile_key(club.url) != old
