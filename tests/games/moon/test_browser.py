import json

from playwright.sync_api import expect

from tests.browser.access import assert_accessible_in_light_and_dark
from tests.browser.servers import wait_for_widgets
from tests.games.moon.test_browser_decks import choose

MINE = b"headline,btc,mine,copies\n<b>Pizza</b> day,4000,,1\nCold pizza,-2000,BTC,2\n"
READY = ":not([aria-disabled])"
# As from a phone that counts each tap as the first.
DOUBLE_TAP = """(button) => {
  for (const type of ["pointerup", "click", "pointerup", "click"])
    button.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerType: "touch", detail: 1 }));
}"""


def step(page):
    return int(page.locator(".cg-table").get_attribute("data-step"))


def press(page, selector):
    """Click, and wait for the move to come back."""
    before = step(page)
    page.locator(selector + READY).first.click()
    page.wait_for_selector(f'.cg-table:not([data-step="{before}"])')


def my_turn(page):
    page.wait_for_selector(".moon-yours, .cg-ending")
    return page.locator(".moon-yours").count() > 0


def play_to_the_end(page):
    """Gives the pile's count before each of the player's draws."""
    piles = []
    press(page, '[data-trade="buy_rig BTC"]')
    press(page, '[data-trade="buy ALT"]')
    while my_turn(page):
        piles += page.locator('.moon[data-phase="trading"] .moon-deck strong').all_text_contents()
        press(page, ".moon .cg-primary")
    expect(page.locator(".moon-standings")).to_contain_text("Buy and hold")
    return piles


def new_game(page, **choices):
    page.get_by_role("button", name="New game").click()
    for name, value in choices.items():
        page.select_option(f"select[name={name}]", value)


def deal(page):
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector('.moon[data-phase="opening"]')


def test_a_whole_game_and_then_a_deck_of_mine_in_jupyterlab(lab, page, assert_accessible):
    page.set_viewport_size({"width": 1280, "height": 600})
    lab.open(page, "moon")
    expect(page.locator(".moon-goal")).to_contain_text("First to $1,000,000")
    page.locator('[data-trade="sell BTC"]').press("Enter")
    expect(page.locator(".cg-toast")).to_be_in_viewport()
    new_game(page, classic="rounds 5")
    assert_accessible(page, within=".cg-table")
    deal(page)
    play_to_the_end(page)
    expect(page.locator(".cg-ending")).to_contain_text("after 5 rounds")
    page.get_by_role("button", name="Try the realistic rules").click()
    expect(page.locator(".moon-goal")).to_have_text("Opening · Richest after round 5 wins · realistic rules")

    new_game(page, deck="file")
    choose(page.get_by_label("Deck file"), MINE + b"Oops,1.5\n")
    page.get_by_role("button", name="Deal").click()
    expect(page.locator(".cg-problem")).to_contain_text("Row 4, btc")
    choose(page.get_by_label("Deck file"), MINE)
    deal(page)
    expect(page.locator(".moon-deck")).to_contain_text("3 cardspizza")


def test_the_history_of_2017_and_2018(app, page, shared):
    app.open(page, "moon")
    new_game(page, deck="history", btc="file", alt="file")
    page.get_by_role("button", name="Deal").click()
    expect(page.locator(".cg-problem")).to_contain_text("Choose a price file")
    page.set_input_files("[name=btc_file]", shared / "prices" / "btc.csv")
    page.set_input_files("[name=alt_file]", shared / "prices" / "eth.csv")
    page.fill("[name=start]", "2017-01-01")
    page.fill("[name=end]", "2018-12-31")
    deal(page)
    expect(page.locator(".cg-table")).not_to_contain_text("2017")
    play_to_the_end(page)
    expect(page.locator(".cg-finding")).to_contain_text("1 January 2017 to 31 December 2018")
    expect(page.locator(".moon-prices h3")).to_contain_text("Bitcoin +275%")


def test_refresh_save_open_and_step_through(voila, page, tmp_path):
    voila.run(page, 'cg.table("moon", ["Ana", "<b>Ben</b>"], seed=3)')
    page.get_by_role("button", name="Max").click()
    expect(page.locator('[data-trade="buy BTC"]')).to_have_text("Buy 2 Bitcoin, pay $40,000")
    press(page, '[data-trade="buy BTC"]')
    press(page, ".moon-go")
    expect(page.locator(".moon-prompt")).to_contain_text("<b>Ben</b>'s turn")
    page.locator('[data-trade="sell BTC"]').click(force=True)
    expect(page.locator(".cg-toast")).to_contain_text("no Bitcoin to sell")

    page.reload()
    wait_for_widgets(page)
    expect(page.locator(".cg-log")).to_contain_text("Ana bought 2 Bitcoin for $40,000")

    with page.expect_download() as saving:
        page.get_by_role("button", name="Save").click()
    saved = saving.value.path()
    press(page, ".moon-go")
    newer = tmp_path / "newer.json"
    newer.write_text(json.dumps({**json.loads(saved.read_bytes()), "format": 99}))
    page.set_input_files(".cg-open", newer)
    expect(page.locator(".cg-toast")).to_contain_text("newer cryptogames")
    assert step(page) == 3

    for answer in ("Keep playing", "Replace it"):
        assert step(page) == 3
        page.set_input_files(".cg-open", saved)
        expect(page.get_by_role("button", name="Keep playing")).to_be_focused()
        page.get_by_role("button", name=answer).click()
    expect(page.locator(".cg-stepper")).to_contain_text("Move 2 of 2")
    page.get_by_role("button", name="First move").click()
    expect(page.locator(".cg-log")).to_contain_text("Nothing yet")
    page.get_by_role("button", name="Back to the game").click()
    page.wait_for_selector('.cg-table[data-step="2"]')
    press(page, ".moon-go")
    assert step(page) == 3


def test_a_game_by_keyboard_on_a_phone(voila, new_page):
    page = voila.run(new_page(width=360), 'cg.table("moon", seed=2, rules="realistic", rounds=4)')
    expect(page.get_by_role("button", name="Done buying")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="How to play").press("Enter")
    page.get_by_role("button", name="New game").press("Enter")
    expect(page.locator(".cg-help")).to_have_count(0)
    expect(page.get_by_role("button", name="Deal")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    page.locator('[data-trade="buy_rig ALT"]').press("Enter")
    page.wait_for_selector('[data-step="1"]')
    page.keyboard.press("Tab")
    while my_turn(page):
        before = step(page)
        if "Round 3" in page.inner_text(".moon-goal"):
            assert_accessible_in_light_and_dark(page)
        page.keyboard.press("Enter")
        page.wait_for_selector(f'.cg-table:not([data-step="{before}"])')
    expect(page.locator(".cg-ending > .cg-screen > h3")).to_be_focused()
    expect(page.locator(".cg-ending > .cg-screen > h3")).to_be_in_viewport()
    assert_accessible_in_light_and_dark(page)


def test_one_gesture_makes_one_trade_and_a_bad_amount_none(voila, new_page, assert_accessible):
    page = voila.run(new_page(width=360, touch=True), 'cg.table("moon", ["Ana"], seed=3)')
    buy = page.locator('[data-trade="buy BTC"]')
    for typed in ("0", "-3", "1.5", "1,5", "two"):
        page.get_by_label("How many").fill(typed)
        expect(page.locator(".moon-trading").get_by_role("alert")).to_contain_text("whole number, 1 or more")
        buy.press("Enter")
    assert_accessible(page)
    page.get_by_label("How many").fill(" 1,000")
    expect(buy).to_have_text("Buy 2 Bitcoin, pay $40,000")
    page.get_by_label("How many").fill("")

    page.locator('[data-trade="buy_rig BTC"]').dblclick()
    page.locator('[data-trade="buy ALT"]').evaluate(DOUBLE_TAP)
    page.get_by_role("button", name="Done buying").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    expect(page.locator('.moon[data-phase="trading"]')).to_be_visible()
    assert step(page) == 3
