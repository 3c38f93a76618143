"""Dodge Bitconnect and its calculator, played through their screens."""

import re
from itertools import count

from playwright.sync_api import expect

import cryptogames as cg
from cryptogames.tables.saves import read_save
from tests.browser.access import assert_accessible_in_light_and_dark

ACTIONS = {"hacker", "ico", "futures", "sec", "stop", "bitconnect_free", "skip", "shuffle", "airdrop"}
SMALL_DECK = dict.fromkeys(ACTIONS, 2) | dict.fromkeys(["BTC", "BCH", "ETH", "XMR", "LTC"], 1)

# Presses the first control of this list that is on the screen, again and again, so it plays every card that
# it can. It runs in the page, since a game takes hundreds of presses. It returns whatever it saw of a hand
# behind the curtain.
PLAY = """async () => {
  const answers = ["stop", "sec", "demand_shuffle", "demand_proof", "pick", "give", "give_nothing",
    "bitconnect_free", "hacker", "ico", "futures", "airdrop", "shuffle", "skip"];
  const controls = [...answers.map((kind) => `[data-move=${kind}]`),
    ".bc-slot[data-card=bitconnect_free][data-ready]", ".bc-slot[data-ready]",
    "[data-move=draw]", "[data-move=end_turn]", "[data-move=pass]", "[data-hide]",
    "[data-look].cg-primary", ".bc-person:has([data-pass]) [data-look]"];
  const table = document.querySelector(".cg-table");
  const glimpses = [];
  const change = () => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`Stuck at: ${table.innerText}`)), 30000);
    const observer = new MutationObserver(() => resolve(observer.disconnect()));
    observer.observe(table.querySelector(".cg-board"), { subtree: true, childList: true, attributes: true });
  });
  while (table.dataset.over !== "true") {
    const secrets = table.querySelector(".bc-hand, .bc-known")
      || /The card was|From the top/.test(table.textContent);
    if (table.querySelector(".bc-curtain") && secrets) glimpses.push(table.textContent);
    const changed = change();
    controls.map((control) => table.querySelector(control)).find(Boolean)?.click();
    await changed;
  }
  return glimpses;
}"""


def seed_that_deals(hand, players, **options):
    """The first seed that gives these cards to the first player."""
    return next(
        seed for seed in count() if hand <= set(cg.new_game("bitconnect", players, seed, **options).hands[0])
    )


def start(place):
    place.get_by_role("button", name="Start").click()


def finished_game(page):
    """Check the end screen against the saved game, and return that game."""
    page.locator(".cg-ending summary").click()
    if (menu := page.get_by_role("button", name="Menu")).count():
        menu.click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    game, *_ = read_save(download.value.path().read_bytes())
    for seat, portfolio in enumerate(game.view().portfolios):
        result = page.locator(f".bc-result[data-seat='{seat}']")
        expect(result.locator(".bc-card")).to_have_count(len(game.hands[seat]))
        expect(result.locator(".bc-total")).to_have_text(f"${portfolio.total:,.2f}".removesuffix(".00"))
        expect(result.locator(".bc-halved")).to_have_count(int(portfolio.halved))
    expect(page.locator(".cg-ending")).to_contain_text(str(game.view().day))
    expect(page.locator(".bc-counted")).to_have_count(1)
    return game


def test_three_people_play_a_whole_game_on_one_phone(voila, new_page):
    options = {"cards": SMALL_DECK, "proof": True, "bought_on": "2018-12-15"}
    seed = seed_that_deals({"bitconnect", "bitconnect_free"}, 3, **options)
    page = new_page(width=360, reduced_motion="reduce")
    voila.run(page, f'cg.table("bitconnect", ["Ana", "<b>Ben", "Cy"], {seed}, timed=False, **{options})')
    start(page)
    expect(page.locator(".bc-prices")).to_contain_text("sold on a secret later day")
    expect(page.get_by_role("button", name="Show <b>Ben's hand")).to_be_visible()
    assert_accessible_in_light_and_dark(page)
    assert page.evaluate(PLAY) == []
    assert {step.move.kind for step in finished_game(page).steps} >= ACTIONS
    assert_accessible_in_light_and_dark(page)


def test_on_a_timed_shared_screen_an_armed_sec_fires_and_its_victim_interrupts(voila, new_page):
    page = new_page(width=360, reduced_motion="reduce")
    cards = dict.fromkeys(SMALL_DECK, 0) | {"sec": 5, "stop": 5}
    games = (cg.new_game("bitconnect", 2, seed, cards=cards) for seed in count())
    seed = next(game.seed for game in games if {"sec", "stop"} <= set(game.hands[0]) & set(game.hands[1]))
    voila.run(page, f'cg.table("bitconnect", ["Ana", "Ben"], {seed}, speed=0.4, cards={cards})')
    start(page)
    expect(page.get_by_text("Pass the screen to Ana")).to_be_visible()
    page.get_by_role("button", name="Show Ana's hand").click()
    page.locator(".bc-slot[data-card=sec]").click()
    page.locator(".bc-arming").get_by_role("button", name="Ben").click()
    expect(page.locator(".bc-arming")).to_contain_text("Your SEC is armed")
    page.get_by_role("button", name="Draw and end turn").click()
    expect(page.locator(".bc-question")).to_contain_text("Ana played SEC on Ben")
    page.get_by_role("button", name="Hide my hand").click()
    page.get_by_role("button", name="Show Ben's hand").click()
    expect(page.get_by_role("timer")).to_be_visible()
    page.get_by_role("button", name="STOP it").click()
    page.get_by_role("button", name="Show Ana's hand").click()
    expect(page.locator(".bc-chain li")).to_have_text([re.compile("SEC.*Ana"), re.compile("STOP.*Ben")])
    expect(page.get_by_role("button", name="STOP the STOP")).to_be_visible()
    assert_accessible_in_light_and_dark(page)


def test_the_keyboard_alone_peeks_hides_bitconnect_and_finishes_in_jupyterlab(lab, page, assert_accessible):
    cards = dict.fromkeys(SMALL_DECK, 0) | {"futures": 3, "bitconnect_free": 3, "LTC": 6}
    seed = seed_that_deals({"bitconnect", "bitconnect_free", "futures"}, 2, cards=cards)
    panel = lab.run(page, f'cg.table("bitconnect", ["You", "careful"], {seed}, timed=False, cards={cards})')
    draw = panel.get_by_role("button", name="Draw and end turn")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    panel.get_by_role("button", name="Start", exact=True).press("Enter")
    expect(draw).to_be_focused()
    press("Tab", "Enter", "Enter")
    expect(panel.locator(".bc-known .bc-card")).to_have_count(3)
    expect(draw).to_be_focused()
    press("Tab", "Enter", "ArrowRight", "ArrowRight")
    assert_accessible(page, within=".cg-table")
    press("Tab", "Enter")
    expect(panel.locator(".bc-known .bc-stack").last).to_have_text("BitconnectCard 4")
    press("d")
    expect(panel.locator(".cg-log")).to_contain_text("You drew a card.")
    table = panel.locator(".cg-table")
    while page.wait_for_selector("[data-move]:focus, .cg-ending > .cg-screen > h3:focus").get_attribute(
        "data-move"
    ):
        step = table.get_attribute("data-step")
        press("Enter")
        expect(table).not_to_have_attribute("data-step", step)


def test_the_calculator_refuses_the_impossible_and_ranks_typed_prices(app, new_page):
    page = app.open(new_page(width=360), "calculator")
    verdict = page.locator(".calc-verdict")
    page.get_by_label("Name of player 1").fill("<i>Ana")
    page.get_by_role("textbox", name="Bitcoin cards of <i>Ana").fill("3")
    page.get_by_role("button", name="More: Bitcoin cards of Player 2").click()
    expect(verdict).to_have_text("That makes 4 Bitcoin cards, and the deck has only 3.")
    expect(page.locator(".bc-result")).to_have_count(0)
    page.get_by_role("button", name="Fewer: Bitcoin cards of <i>Ana").click()
    for box in page.get_by_label("Holds Bitconnect").all():
        box.check()
    expect(verdict).to_contain_text("2 Bitconnect cards")
    page.get_by_label("Holds Bitconnect").last.uncheck()
    page.get_by_role("textbox", name="Ether cards of Player 2").fill("1")
    page.locator("select[name=source]").select_option("typed")
    expect(verdict).to_have_text("Type the price of Bitcoin.")
    for coin, price in {"BTC": "$20,000", "BCH": "1", "ETH": "1,234.5", "XMR": "1", "LTC": "1"}.items():
        page.locator(f"input[name={coin}]").fill(price)
    page.get_by_label("Day of these prices").fill("2025-03-01")
    expect(page.locator(".calc-dated")).to_contain_text("Prices of 1 March 2025")
    expect(verdict).to_have_text("The winner: Player 2, with $21,234.50.")
    expect(page.locator(".bc-halved")).to_contain_text("Bitconnect halves $40,000")
    assert_accessible_in_light_and_dark(page)
