import stat

from msgspec.structs import replace

from fusefuda_cli.connector import Connector
from fusefuda_cli.credentials import Credentials, Seat
from fusefuda_cli.entrance.flags import go_directly
from fusefuda_cli.request import Request
from fusefuda_cli.words import Words

ANN = Seat("http://a", "ABC123", "Ann", "a" * 22)


def test_only_its_owner_can_read_a_seat_or_a_key(tmp_path):
    credentials = Credentials(tmp_path / "config")
    credentials.keep(ANN)
    credentials.profile_key("http://a")
    made = [credentials.folder, *credentials.folder.rglob("*")]
    assert sorted(stat.S_IMODE(path.stat().st_mode) for path in made) == [0o600] * 2 + [0o700] * 3


def test_the_same_name_gets_its_seat_back_and_another_name_does_not(tmp_path):
    Credentials(tmp_path).keep(ANN)
    find = Credentials(tmp_path).find
    assert find("ABC123", "http://a", "ＡＮＮ").token == find("ABC123").token == ANN.token
    assert find("ABC123", "http://a", "Ben") is None
    assert find("ABC123", "http://b") is None


def test_a_damaged_file_costs_no_other_seat_and_is_not_overwritten(tmp_path):
    credentials = Credentials(tmp_path)
    credentials.keep(ANN)
    key = credentials.profile_key("http://a")
    (tmp_path / "seats" / "torn.json").write_bytes(b'{"server": \xff')
    (profile,) = tmp_path.glob("profiles/*")
    profile.write_text(profile.read_text()[:-3])
    assert [seat.name for seat in credentials.seats()] == ["Ann"]
    assert Credentials(tmp_path).profile_key("http://a") != key
    assert any(key in file.read_text() for file in tmp_path.glob("profiles/*"))


def test_old_finished_seats_are_dropped_and_unfinished_ones_never(tmp_path, monkeypatch):
    monkeypatch.setattr("fusefuda_cli.credentials._FINISHED_KEPT", 2)
    credentials = Credentials(tmp_path)
    credentials.keep(ANN)
    for code in "123":
        credentials.keep(replace(ANN, code=code, over=True))
    assert [seat.code for seat in credentials.seats()] == ["3", "2", "ABC123"]


async def test_a_carried_profile_key_is_used_on_its_own_server_only_and_the_old_one_is_kept(server, tmp_path):
    credentials, carried = Credentials(tmp_path), "k" * 30
    old = credentials.profile_key(server.url)
    connector = Connector(server.url, "Ann", Words(), credentials, None)
    await (await connector.api()).keep_profile(carried)
    live = await go_directly(Request(game="maiden", profile=f" {carried}\n"), connector)
    await connector.aclose()
    assert live._client.session.profile == carried
    assert credentials.profile_key("http://elsewhere") not in (old, carried)
    assert any(old in file.read_text() for file in tmp_path.glob("profiles/*"))
