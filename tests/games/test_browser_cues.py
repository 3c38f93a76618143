"""Pointing at a first turn, a moment that cannot be missed, and the class's demonstration."""

import re

from playwright.sync_api import expect

from cryptogames.catalog import BUILT_IN
from tests.browser.classroom import choose, join, open_room, press, teachers_link
from tests.browser.pages import wait_out_double_press

# Hurries the demonstration through all its beats. Gives those whose ring found nothing on the phone.
WATCH = """async () => {
  const phone = document.querySelector(".cr-pictured-phone > div").shadowRoot;
  const lost = [];
  for (const caption of document.querySelectorAll(".cr-captions li")) {
    if (!caption.matches("[aria-current]") || phone.querySelector(".cg-pointer").hidden)
      lost.push(caption.innerText);
    window.beats.at(-1)();
  }
  return lost;
}"""
CATCH_BEATS = """const every = setInterval;
window.beats = [];
window.setInterval = (run, time) =>
  time > 3000 && time <= 5000 ? window.beats.push(run) : every(run, time);"""


def test_a_first_turn_is_pointed_at_once_and_moments_take_the_screen(voila, new_page, assert_accessible):
    page = new_page(width=360, height=640, reduced_motion="reduce")
    voila.run(page, 'cg.table("moon", 1, seed=731905, rounds=3)')
    pointer = page.locator(".cg-pointer")
    for control, words in (
        ('[data-trade="buy BTC"]', "Buy coins"),
        (".moon-go", "enough"),
        (".moon-go", "draw"),
    ):
        expect(pointer).to_contain_text(words)
        wait_out_double_press(page)
        page.locator(control).click()
    expect(page.locator(".cg-moment")).to_have_text("Crash Altcoin fell 50%.")
    expect(pointer).to_have_count(0)
    assert_accessible(page)
    deck = 'Deck("Gifts", (Card("A gift", cash=960_000),))'
    voila.run(page, f'from cryptogames.games.moon.deck import Card, Deck\ncg.table("moon", 1, deck={deck})')
    for label in ("Done buying", "Draw a card"):
        expect(page.locator(".moon-go")).to_have_text(label)
        expect(pointer).to_have_count(0)
        wait_out_double_press(page)
        page.locator(".moon-go").click()
    expect(page.locator(".cg-moment")).to_contain_text("A million You: $1,010,000")


def test_every_game_is_demonstrated_and_no_phone_names_whom_it_waits_for(start_app, new_page):
    app, teacher = start_app(env={"CRYPTOGAMES_SPEED": "1"}), new_page()
    teacher.add_init_script(CATCH_BEATS)
    teacher.goto(teachers_link(app))
    code = open_room(teacher, "moon")
    ana, _ = (join(new_page(width=360), app.url, code, name) for name in ("Ana", "Ben"))
    for name in BUILT_IN:
        press(teacher, re.compile("Change game|Another game"))
        choose(teacher, name)
        press(teacher, "Start")
        expect(teacher.locator(f".cr-pictured-phone .cg-table[data-game={name}]")).to_be_visible()
        assert teacher.evaluate(WATCH) == [], name
        if name == "bitconnect":
            teacher.evaluate("() => [1, 2, 3].forEach(window.beats.at(-1))")
            expect(teacher.locator(".cr-pictured-phone .cg-moment")).to_contain_text("You got a card")
        if name == "ponzi":
            ana.locator("[data-move=stay]").click()
            expect(ana.locator(".sc-controls h3")).to_have_text("Done. Waiting for 1 player.")
        press(teacher, "End game")
        press(teacher, re.compile("^Yes"))
