"""The question about real prices, at the real command. The only price site here is the stand-in."""

from playwright.sync_api import expect

from tests.browser.classroom import press, teachers_link
from tests.browser.teaching import assert_fits, open_lesson, press_next
from tests.market.stand_in import HISTORY, StandIn


def test_the_owner_is_asked_beside_the_lesson_until_they_answer(start_app, new_page, assert_accessible):
    with StandIn(page=len(HISTORY)) as price_site:
        app = start_app(env=price_site.env)
        preview = new_page(height=720)
        preview.goto(f"{teachers_link(app)}&preview=scams")
        expect(preview.get_by_role("group", name="Real prices")).to_contain_text("CC BY-NC 4.0")
        assert_fits(preview)
        press_next(preview)
        expect(preview.get_by_role("group", name="Real prices")).to_have_count(0)

        (teacher,) = open_lesson(app, new_page, "scams")
        question = teacher.get_by_role("group", name="Real prices")
        expect(question).to_contain_text("CC BY-NC 4.0")
        assert_accessible(teacher)
        assert price_site.asked == []
        press(teacher, "Yes, download")
        expect(question).to_have_text("Real prices are ready.")
        teacher.reload()
        expect(teacher.locator(".cr-big-code")).to_be_visible()
        expect(question).to_have_count(0)
