"""The app's pages and a room, in Spanish and in the pseudo-language."""

import re

from playwright.sync_api import expect

from tests.browser import pseudo
from tests.browser.classroom import teachers_link
from tests.browser.teaching import assert_fits, place, press_next

NAMED = ("Aa", "Altcoin", "Ana", "Bitcoin", "Bitconnect", "cryptogames")
WAITS = ("One moment…", "Working out the class’s results…")


def test_the_language_follows_the_browser_until_the_switch_is_used(app, new_page, assert_accessible):
    page = new_page(width=360, locale="es-MX")
    page.goto(app.url)
    expect(page.locator("html")).to_have_attribute("lang", "es-419")
    expect(page.get_by_role("link", name="Dar esta lección").first).to_be_visible()
    assert_accessible(page)
    app.open(page, "volatility")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Volatilidad")
    expect(page.locator(".course-question").first).to_contain_text("bots")
    expect(page.get_by_text("Adivina.").first).to_be_visible()
    page.goto(f"{app.url}join")
    page.get_by_role("link", name="English").click()
    expect(page.get_by_role("heading", name="Join your class")).to_be_visible()
    page.goto(app.url)
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_no_word_of_a_taught_lesson_bypasses_the_catalog(start_app, new_page, tmp_path):
    pseudo.install(tmp_path)
    app, teacher, phone = start_app(home=tmp_path), new_page(height=720), new_page(width=360, height=640)
    for path in ("", "voila/render/guide-scams.ipynb", "teach", "join"):
        phone.goto(f"{app.url}{path}?lang={pseudo.CODE}")
        expect(phone.locator("h1")).to_be_visible()
        pseudo.assert_translated(phone, *NAMED)
    teacher.goto(f"{teachers_link(app)}&lesson=volatility&lang={pseudo.CODE}")
    phone.locator("[name=code]").fill(teacher.locator(".cr-big-code").inner_text())
    phone.locator("[name=nickname]").fill("Ana")
    phone.keyboard.press("Enter")
    while True:
        expect(phone.locator(f".cr-step[data-step='{place(teacher)}'], .cg-table")).to_be_visible()
        for page in (teacher, phone):
            expect(page.get_by_text(re.compile("|".join(map(pseudo.disguised, WAITS))))).to_have_count(0)
            pseudo.assert_translated(page, *NAMED)
        assert_fits(teacher)
        if not teacher.locator(".cr-next").count():
            break
        for question in phone.locator(".course-question:has(input:enabled)").all():
            question.get_by_role("radio").first.check()
        if phone.locator(".cr-step[data-kind=exit] input:enabled").count():
            expect(phone.get_by_text(pseudo.disguised("Saved. You can still change it."))).to_be_visible()
        press_next(teacher, "PageDown")
    for tab in teacher.locator("aside nav button").all()[:3]:
        tab.click()
        pseudo.assert_translated(teacher, *NAMED)
