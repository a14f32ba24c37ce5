"""A translation reaches the page without a new build."""

import pytest
from playwright.sync_api import expect

from tests.support.portuguese import write_portuguese
from tests.support.server import Server
from tests.web.browser import assert_accessible


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(env=write_portuguese(tmp_path_factory.mktemp("words"))) as server:
        yield server


def test_the_browsers_preference_finds_the_translation_and_the_menu_has_every_language(visit):
    page = visit(locale="pt-BR", phone=True)
    expect(page.get_by_role("heading", name="Jogo dos copos")).to_be_visible()
    expect(page.get_by_role("heading", name="Dungeon Desu!")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "pt")
    page.get_by_role("button", name="Português").click()
    expect(page.get_by_role("dialog", name="Definições")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("radio", name="日本語").check()
    expect(page.get_by_role("dialog", name="設定")).to_be_visible()
    page.get_by_role("radio", name="English").check()
    expect(page.get_by_role("dialog", name="Settings")).to_be_visible()


def test_a_chosen_language_that_the_server_has_lost_gives_way_to_the_browsers(visit):
    page = visit(locale="ja-JP")
    page.evaluate("""localStorage.setItem("fusefuda.language", '"fr"')""")
    page.reload()
    expect(page.get_by_role("button", name="設定", exact=True)).to_be_visible()
