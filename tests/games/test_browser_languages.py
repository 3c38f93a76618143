"""Crypto Match, Dodge Bitconnect and Bubble on a phone, in the pseudo-language."""

import pytest
from playwright.sync_api import expect

from cryptogames.games.match.deck import coins
from tests.browser import pseudo
from tests.browser.choosing import move
from tests.browser.servers import App
from tests.games.bitconnect.test_browser import PLAY, SMALL_DECK
from tests.games.match.test_browser import look, shared, spot


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    pseudo.install(home := tmp_path_factory.mktemp("home"))
    with App(scratch_notebooks=True, home=home, env={"CRYPTOGAMES_LANG": pseudo.CODE}) as app:
        yield app


def check(page, *allowed):
    page.locator("details").evaluate_all("all => all.forEach((it) => (it.open = true))")
    pseudo.assert_translated(page, "Ana", "Ben", *allowed, within=".cg-table")


def test_three_games_have_no_word_that_bypasses_the_catalog(app, new_page):
    page, names = new_page(width=360), [coin.name for coin in coins()]
    start = page.locator(".cg-banner .cg-primary").first
    table = page.locator(".cg-table")

    app.run(page, 'cg.table("match", ["Ana", "Ben"], seed=2, order=2)')
    page.locator(".cg-banner button").last.click()
    page.locator(".cg-match-choices button").first.click()
    check(page, *names)
    start.click()
    while (cards := look(page)) != "over":
        check(page, *names)
        step = table.get_attribute("data-step")
        spot(page, 0, shared(cards, "0", "centre")).click()
        expect(table).not_to_have_attribute("data-step", step)
    page.locator("details").first.evaluate("it => (it.open = true)")
    page.locator(".cg-ending [aria-pressed]").first.click()
    check(page, *names)

    options = f"seed=2, timed=False, speed=1000, cards={SMALL_DECK}"
    app.run(page, f'cg.table("bitconnect", ["Ana", "random"], {options})')
    start.click()
    expect(start).to_be_hidden()
    check(page)
    page.evaluate(PLAY)
    expect(page.locator(".cg-finding")).to_be_visible()
    check(page)

    app.run(page, 'cg.table("bubble", seed=2)')
    expect(page.locator(".bu-opening")).to_be_visible()
    check(page)
    start.click()
    page.locator(".bu-sides button").first.click()
    check(page)
    move(table, "buy")
    check(page)
    while table.get_attribute("data-over") != "true":
        move(table, "sit_out")
    expect(page.locator(".cg-finding")).to_be_visible()
    check(page)
