"""A teacher who has never seen the editor, at the real command."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import join, press, teachers_link
from tests.browser.servers import App
from tests.editor.lessons import SHIPPED, recorded


@pytest.fixture(scope="module")
def school():
    with App() as app:
        yield app


def editor(app, new_page, name, **options):
    page = new_page(**{"height": 720} | options)
    page.goto(f"{teachers_link(app)}&edit={name}")
    page.locator(".ed-editor").wait_for()
    return page


def rows(page):
    return page.locator(".ed-row > button:first-child")


def saved(page):
    expect(page.locator(".ed-saving")).to_have_text("Saved")


def write_question(page, text, *choices):
    press(page, "Add a question")
    page.keyboard.type("\n".join([text, *choices]))


def test_dropping_rewording_and_adding_need_few_clicks_and_reach_a_class(school, new_page, assert_accessible):
    ours = recorded(SHIPPED[0])
    section = next(section for section in ours.sections[2:] if section.minutes and not section.extra)
    total = sum(other.minutes or 0 for other in ours.sections if not other.extra)
    teacher = editor(school, new_page, SHIPPED[0])

    press(teacher, f"Drop {section.title}")
    expect(teacher.locator(".ed-total")).to_contain_text(f"{total - section.minutes} min")
    rows(teacher).filter(has=teacher.locator("small", has_text="Exit ticket")).click()
    teacher.get_by_label("Question", exact=True).first.fill("<b>Mine?")
    write_question(teacher, "What holds a peg?", "Hope", "Reserves")
    expect(teacher.locator(".ed-lack")).to_contain_text("Mark the right choice.")
    teacher.get_by_label("Choice 2 is right").check()
    expect(teacher.locator(".ed-phone")).to_contain_text("Reserves")
    expect(teacher.locator(".ed-lack")).to_be_empty()
    assert_accessible(teacher)
    with teacher.expect_download() as download:
        press(teacher, "Download notebook")
    cells = ["".join(cell["source"]) for cell in json.loads(download.value.path().read_bytes())["cells"]]
    assert [cell for cell in cells if "<b>Mine?" in cell] and not [
        cell for cell in cells if f"## {section.title}" in cell
    ]

    address = teacher.url
    press(teacher, "Teach")
    phone = join(new_page(width=360), school.url, teacher.locator(".cr-big-code").inner_text(), "Ana")
    press(teacher, "Ask now")
    teacher.keyboard.type("Is it clear?")
    teacher.get_by_label("Choice 1", exact=True).fill("Yes")
    teacher.get_by_label("Choice 2", exact=True).fill("No")
    teacher.keyboard.press("Enter")
    phone.get_by_label("Yes").click()
    expect(teacher.get_by_text("1 of 1 done")).to_be_visible()
    other = teacher.context.new_page()
    other.goto(address)
    other.get_by_label("The lesson’s title").fill("Renamed")
    press(teacher, "Update this class")
    expect(teacher.get_by_text("Update this class")).to_have_count(0)
    expect(phone.get_by_label("Yes")).to_be_checked()


def test_the_keyboard_arranges_steps_and_a_prediction_keeps_its_result_behind_it(school, new_page):
    page = editor(school, new_page, "new")
    press(page, re.compile("^Prediction"))
    page.keyboard.type("Will it hold?\nYes\nNo")
    page.get_by_label("Choice 2 is right").check()
    write_question(page, "Why?")
    expect(rows(page)).to_have_text(
        [re.compile(kind) for kind in ("^Prediction W", "^Question", "^Prediction’s result W")]
    )
    rows(page).last.click()
    for _ in range(2):
        page.keyboard.press("Alt+ArrowUp")
    expect(page.get_by_text("A prediction stays before its result")).to_be_visible()
    expect(rows(page).last).to_contain_text("Why?")
    page.keyboard.press("Delete")
    expect(page.locator(".ed-dropped")).to_have_count(2)
    page.keyboard.press("Control+z")
    expect(page.locator(".ed-dropped")).to_have_count(0)
    rows(page).first.click()
    press(page, "Copy")
    page.get_by_label("Question", exact=True).fill("Another?")
    expect(rows(page).filter(has_text="Another?")).to_have_count(2)
    expect(rows(page).filter(has_text="Will it hold?")).to_have_count(2)


def test_nothing_is_lost_to_a_server_that_is_down_a_closed_tab_or_a_second_one(new_page, private_servers):
    new_page.allow("WebSocket")
    app = private_servers.enter_context(App())
    page = editor(app, new_page, "new")
    write_question(page, "Before")
    saved(page)
    other, address = page.context.new_page(), page.url
    other.goto(address)
    expect(rows(other)).to_contain_text("Before")
    app.kill()
    page.get_by_label("Question", exact=True).fill("During")
    other.get_by_label("Choice 1", exact=True).fill("From the other")
    expect(page.locator(".ed-saving")).to_have_text("Kept in this browser")
    page.close()
    private_servers.enter_context(App(port=app.port, home=app.home))
    saved(other)
    other.reload()
    expect(other.get_by_label("Question", exact=True)).to_have_value("During")
    expect(other.get_by_label("Choice 1", exact=True)).to_have_value("From the other")
    saved(other)
    expect(rows(other)).to_have_count(1)
