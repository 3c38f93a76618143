"""Offers, played from what is on the screen."""

from playwright.sync_api import expect

from cryptogames.games.offers.deck import deck
from tests.browser.access import assert_accessible_in_light_and_dark, press

BY_OPENING = {offer.phrases[0].text: offer for offer in deck()}


def test_offers_is_won_on_a_phone_by_whoever_catches_every_flag(voila, new_page):
    page = voila.run(
        new_page(width=360, reduced_motion="reduce"), 'cg.table("offers", seed=5, rounds=4, timed=False)'
    )
    phrases = page.locator("button.of-phrase")
    for number in range(1, 5):
        expect(page.locator(".of-progress")).to_contain_text(f"Offer {number} of 4")
        offer = BY_OPENING[phrases.first.inner_text()]
        expect(page.locator(".of-message")).to_contain_text("Fiction")
        page.get_by_role("button", name="Check (").click()
        page.locator("[data-check=who]").click()
        expect(page.locator(".of-found")).to_contain_text(offer.findings["who"])
        page.get_by_role("button", name="Message", exact=True).click()
        for place, phrase in enumerate(offer.phrases):
            if phrase.flag:
                phrases.nth(place).click()
                expect(phrases.nth(place)).to_have_attribute("aria-pressed", "true")
        if number == 3:
            assert_accessible_in_light_and_dark(page)
        page.locator(f"[data-verdict={offer.verdict}]").click()
        expect(page.locator(".of-verdict")).to_contain_text("Right call")
        expect(page.locator(".of-verdict")).to_be_in_viewport()
        if number == 3:
            assert_accessible_in_light_and_dark(page)
        page.get_by_role("button", name="The checks").click()
        expect(page.locator(".sc-case")).to_contain_text("Source:")
        page.locator("[data-move=next]").click()
    expect(page.locator(".cg-ending")).to_contain_text("You called 4 of 4 right")
    expect(page.locator(".cg-ending > .cg-screen > h3")).to_have_text("You win")
    page.locator(".cg-ending summary").click()
    expect(page.get_by_text("If you have been scammed")).to_be_visible()
    assert_accessible_in_light_and_dark(page)


def test_two_people_share_a_screen_by_keyboard(voila, page, assert_accessible):
    table = voila.run(page, 'cg.table("offers", ["Ana", "Ben"], seed=2, rounds=1, timed=False)').locator(
        ".cg-table"
    )

    table.get_by_role("button", name="I am Ana").focus()
    for name, verdict in (("Ana", "scam"), ("Ben", "sound")):
        press(table.get_by_role("button", name=f"I am {name}"))
        expect(table.locator(".of-tokens")).to_have_text("2 tokens left")
        press(table.locator("[data-check=source]"))
        expect(table.locator(".of-tokens")).to_have_text("1 token left")
        press(table.locator(f"[data-verdict={verdict}]"))
    expect(table).to_contain_text("Ana: scam · Ben: safe")
    assert_accessible(page, within=".cg-table")
    press(table.locator("[data-move=next]"))
    press(table.get_by_role("button", name="I am Ana"))
    press(table.locator("[data-move=next]"))
    press(table.get_by_role("button", name="Ben", exact=True))
    expect(table.locator(".cg-ending")).to_contain_text("You called 0 of 1 right")
    expect(table.locator(".of-missed-flags")).to_contain_text("missed 1 of 1")
