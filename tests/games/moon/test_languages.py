"""Language changes what is shown, and nothing that is kept."""

import json
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect

import cryptogames as cg
from cryptogames.base import language
from cryptogames.games.moon.table import SPEC
from cryptogames.spec import Upload
from cryptogames.tables.dealer import Player
from cryptogames.tables.saves import Seating, write_save
from tests.browser import pseudo
from tests.browser.servers import App
from tests.games.moon.test_browser import my_turn, press
from tests.support import finish

SAVES = sorted(Path(__file__).parent.glob("save-format-1*.json"))
OWN = {"deck_file": Upload("a.csv", b"headline,btc\nSave,3000\nThe halving arrives,-5000")}


@pytest.mark.parametrize(
    "answers", [{"classic": "rounds 5"}, {"deck": "file", "rules": "realistic"}, {"deck": "history"}]
)
def test_a_save_and_a_view_are_the_same_in_any_language(answers, monkeypatch):
    monkeypatch.setattr("random.SystemRandom.randint", lambda *_: 0)

    def played(code):
        with language.speaking(code):
            game = cg.new_game("moon", 2, 5, **SPEC.read_form(answers, OWN, 2).options)
            opening = msgspec.json.encode(game.view(0))
            finish(game, ["miner", "holder"])
            save = write_save(game, Seating((Player("You"), Player("Holder", "holder"))))
            return opening, save, msgspec.json.encode(game.view(0))

    assert played("es") == played("en")


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_all_the_words_in_a_save_of_format_1_have_spanish(path):
    game = cg.replay(json.loads(path.read_bytes())["record"])
    deck = game.options.deck
    words = {deck.name, *(it for card in deck.cards for it in (card.headline, card.why))}
    with language.speaking("es"):
        assert words - language.catalog().phrases.keys() == set()
    assert game.view(0).own_words == ()


def test_a_teachers_words_are_set_apart_even_if_we_have_the_same_phrase():
    game = cg.new_game(
        "moon", 1, 1, **SPEC.read_form({"deck": "file", "classic": "rounds 5"}, OWN, 1).options
    )
    assert "Save" not in game.view(0).own_words  # a card that is not yet drawn stays hidden
    view = finish(game, ["cash"]).view(0)
    assert "Save" in view.own_words and "The halving arrives" not in view.own_words
    translated = {it.facts["headline"] for it in view.log if ":phrase" in it.words}
    assert translated == {"The halving arrives"}


def test_no_word_of_a_table_bypasses_the_catalog(new_page, tmp_path):
    pseudo.install(tmp_path)
    env = {"CRYPTOGAMES_LANG": pseudo.CODE}
    with App(scratch_notebooks=True, home=tmp_path, env=env) as app:
        page = app.run(new_page(width=360), 'cg.table("moon", ["You", "miner", "miner"], 3, rounds=2)')

        def check():
            pseudo.assert_translated(page, "Bitcoin", "Altcoin", "Made up", within=".cg-table")

        press(page, '[data-trade="buy_rig BTC"]')
        press(page, '[data-trade="buy ALT"]')
        page.locator(".cg-tool").first.click()
        expect(page.locator(".moon-name").last).to_have_text(pseudo.disguised("Miner") + " 2")
        while my_turn(page):
            check()
            if page.locator(".cg-help").count():
                page.locator(".cg-help button").click()
            press(page, ".moon .cg-primary")
        page.locator(".cg-ending summary").click()
        page.wait_for_selector(".moon-luck")
        check()
        page.locator(".cg-tool").nth(1).click()
        page.wait_for_selector(".cg-new-game")
        check()
        page.keyboard.press("Escape")
        old = tmp_path / "old.json"
        old.write_text(json.dumps(json.loads(SAVES[0].read_bytes())["record"]))
        page.set_input_files(".cg-open", old)
        page.wait_for_selector(".cg-stepper")
        check()
