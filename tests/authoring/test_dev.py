import psutil
import pytest
from playwright.sync_api import expect

from fusefuda.authoring.new_game import write_plug_in
from tests.support.commands import fusefuda  # noqa: F401
from tests.support.dev_server import DevServer
from tests.web.browser import Visitors, chromium

RULES = "high_roll/__init__.py"


@pytest.fixture(scope="module")
def dev(tmp_path_factory):
    folder = tmp_path_factory.mktemp("author") / "high-roll"
    write_plug_in(folder)
    with DevServer(folder) as server:
        yield server


def test_it_answers_only_this_machine_under_its_own_names_and_pages(dev):
    listening = [
        each for each in psutil.Process(dev.process.pid).net_connections() if each.status == "LISTEN"
    ]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
    for path in ("/dev", "/dev/status", "/api/games"):
        assert dev.http.get(path, headers={"host": "localhost:8000"}).status_code == 200
        assert dev.http.get(path, headers={"host": "table.test"}).status_code == 400
    foreign = dev.http.post("/dev/rooms", json={"game": "high-roll"}, headers={"origin": "http://table.test"})
    assert foreign.json()["error"]["code"] == "bad_origin"


def test_a_match_outlasts_a_syntax_error_and_goes_on_under_the_mended_rules(dev):
    rules = (dev.folder / RULES).read_text()
    with chromium() as browser:
        visit = Visitors(browser, dev.url)
        page = visit("/dev", failing_requests=True)
        first, second = (page.frame_locator(f"iframe[title={seat}]") for seat in ("P1", "P2"))
        first.get_by_role("button", name="Keep it").first.click()
        expect(page.locator("#state")).to_contain_text('"waiting": ["p2"]')
        address, old_frame = page.url, page.locator("iframe[title=P2]").element_handle()

        assert dev.save({RULES: rules + "def (\n"})["games"] == []
        expect(page.locator("#error")).to_contain_text(f'__init__.py", line {len(rules.splitlines()) + 1}')
        assert "SyntaxError" in dev.log
        assert dev.http.get("/dev/status", headers={"host": "table.test"}).status_code == 400

        dev.save({RULES: rules.replace("face = dice.roll(self.pack.faces)", "face = 1 // 0")})
        expect(page.locator("#error")).to_be_hidden()
        page.wait_for_function("(frame) => !frame.isConnected", arg=old_frame)
        assert page.url == address
        second.get_by_role("button", name="Roll again").first.click()
        expect(page.locator("#error")).to_contain_text("face = 1 // 0")

        page.get_by_label("Players").fill("9")
        page.get_by_role("button", name="New match").click()
        expect(page.locator("#error")).to_contain_text("players")
        page.get_by_label("Players").fill("3")
        page.get_by_role("button", name="New match").click()
        expect(page.locator("iframe")).to_have_count(3)
        visit.close()
        assert visit.faults == []


@pytest.mark.parametrize(
    ("project", "cause"),
    [(None, "fusefuda new-game"), ("[project", "cannot be read"), ("project = 1", "names no game")],
)
def test_a_folder_without_a_plug_in_is_refused(fusefuda, tmp_path, monkeypatch, project, cause):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    if project:
        (tmp_path / "pyproject.toml").write_text(project)
    result = fusefuda("dev", "--port", 0)
    assert result.exit_code == 1
    assert cause in result.output
