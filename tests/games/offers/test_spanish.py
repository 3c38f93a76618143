"""The offers in Spanish, and the three games about scams in another language."""

import re
from pathlib import Path
from zlib import crc32

import msgspec
import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from cryptogames.base import language
from cryptogames.base.words import say
from cryptogames.games.offers.deck import deck
from tests.browser import pseudo
from tests.browser.choosing import move
from tests.games.offers.test_deck import SURFACE

HERE = Path(__file__).parent


@pytest.fixture
def spanish():
    with language.speaking("es"):
        yield language.catalog().phrases


def translated(offer):
    phrases = tuple(replace(phrase, text=say(phrase.text)) for phrase in offer.phrases)
    return replace(offer, sender=say(offer.sender), subject=say(offer.subject), phrases=phrases)


def test_every_sentence_that_an_old_save_can_hold_is_in_the_catalog(spanish):
    """Saves embed their offers. Whoever rewords one keeps its old wording in the catalog, with `phrase`."""
    saved = (HERE / "saved-words.txt").read_text().split()  # the CRC-32 of each, at e6a9c1f
    assert len(saved) > 500
    assert set(saved) <= {f"{crc32(words.encode()):08x}" for words in spanish}


def test_each_phrase_keeps_its_figures(spanish):
    for offer in deck():
        for phrase in offer.phrases:
            english, ours = (sorted(re.findall(r"\d+", it)) for it in (phrase.text, spanish[phrase.text]))
            assert english == ours


@pytest.mark.parametrize("feature", SURFACE)
def test_the_surface_gives_nothing_away_in_spanish(feature, spanish):
    sizes = [(SURFACE[feature](translated(offer)), offer.verdict == "scam") for offer in deck()]
    for cut, _ in sizes:
        assert 17 <= sum((size >= cut) == scam for size, scam in sizes) <= 31


def test_an_old_save_shows_in_spanish_and_a_teachers_own_offer_stays_as_written(voila, new_page):
    old = msgspec.json.decode((HERE / "save-format-1.json").read_bytes())["record"]["options"]["offers"][0]
    old["phrases"][4] = ["See you in room 4.", "", ""]
    page = voila.run(
        new_page(width=360), f'cg.set_language("es"); cg.table("offers", offers=[{old!r}], timed=False)'
    )
    expect(page.locator(".of-sender strong")).to_have_text("Sam, de robótica")
    expect(page.locator(".of-phrase").nth(1)).to_contain_text("verificación en dos pasos")
    expect(page.locator(".of-phrase").nth(4)).to_have_text("See you in room 4.")


def test_no_screen_of_the_three_games_bypasses_the_catalog(start_app, new_page):
    app = start_app(scratch_notebooks=True)
    pseudo.install(app.home)
    page = app.run(
        new_page(width=360, reduced_motion="reduce"),
        f"cg.set_language({pseudo.CODE!r})",
        'cg.table("offers", ["Z", "careful"], seed=0, rounds=1, timed=False)',
        'cg.table("ponzi", seed=0, timed=False)',
        'cg.table("pump", seed=0, timed=False)',
    )
    offers, ponzi, pump = (page.locator(".cg-table").nth(place) for place in range(3))

    def check():
        page.locator(".cg-table").evaluate_all("(all) => all.forEach((it, place) => (it.id = `t${place}`))")
        for place in range(3):
            pseudo.assert_translated(
                page,
                "Plumvault",
                "BitConnect",
                "Glowworm",
                "moth_2k",
                "jaybee",
                within=f"#t{place} .cg-board",
            )

    pump.locator(".cg-primary").click()
    expect(pump.locator("[data-move=buy]")).to_be_enabled()
    move(pump, "buy")
    move(ponzi, "add")
    check()
    offers.locator(".of-turn-over").click()
    offers.locator("[data-check=who]").click()
    expect(offers.locator(".of-found")).to_be_visible()
    check()
    offers.locator("[data-verdict=sound]").click()
    expect(offers.locator(".of-verdict")).to_be_visible()
    check()
    offers.locator("[data-move=next]").click()
    for table, kind in ((ponzi, "stay"), (pump, "wait")):
        while table.get_attribute("data-over") != "true":
            move(table, kind)
    for last in (offers.locator(".of-after"), ponzi.locator(".sc-sheet"), pump.locator(".sc-sheet")):
        expect(last).to_be_attached()
    page.locator(".cg-ending details").evaluate_all("(all) => all.forEach((it) => (it.open = true))")
    check()
