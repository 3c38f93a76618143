"""A teacher with one button and three phones, at the real command."""

import csv
import io

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import KEEP_PLAYING, join, press, teachers_link
from tests.browser.servers import App
from tests.browser.teaching import (
    MEASURE,
    NEXT,
    assert_fits,
    open_lesson,
    place,
    press_next,
    steps_of,
    wait_out_a_double_press,
)
from tests.course.writing import EXAMPLE, START, write_lesson

LONG = "A peg holds only for as long as everyone believes it will. " * 4
NAMES = ["Ana", "Ben", "<b>Cy"]
CHECKED = {"bull-and-bear": ("join", "market"), "volatility": ("gifts", "plot"), "scams": ("text", "exit")}
ASKS = (
    'lesson.ask("Would you buy one?", ["Yes", "No"])\nlesson.ask("What would you check?")\nlesson.answers()'
)
VOICES = """
const voices = [{ name: "remote", lang: "en-US", default: true }, { lang: "fr-FR", localService: true }];
window.said = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
Object.assign(speechSynthesis, {
  getVoices: () => voices,
  speak: ({ voice, text }) => said.push(`${voice.name}: ${text}`),
  cancel: () => (said.length = 0),
});
window.addVoice = (voice) => voices.push(voice) && speechSynthesis.dispatchEvent(new Event("voiceschanged"));
"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    write_lesson(folder, "md:# Pegs", EXAMPLE, ASKS)
    write_lesson(folder, START.replace("Stablecoins", "Plums") + 'lesson.play("ponzi")', name="plums")
    write_lesson(folder, EXAMPLE, "lesson.asc('Why?')", name="broken")
    with App("--notebooks", folder) as app:
        yield app


def gradebook(teacher):
    link = teacher.get_by_role("link", name="gradebook.csv").get_attribute("href")
    return list(csv.DictReader(io.StringIO(teacher.request.get(link).body().decode("utf-8-sig"))))


@pytest.mark.parametrize("name", ["bull-and-bear", "volatility", "scams"])
def test_next_alone_teaches_a_lesson_that_fits_the_screen(school, new_page, assert_accessible, name):
    teacher, *phones = open_lesson(school, new_page, name, NAMES)
    kinds = []
    for stage in steps_of(teacher, phones):
        assert_fits(teacher)
        kinds.append(kind := stage.get_attribute("data-kind"))
        if kinds.count(kind) == 1 and kind in CHECKED[name]:
            assert_accessible(teacher)
            assert_accessible(phones[0])
    assert kinds[-1] == "end" and {"text", "predict", "game", "reveal", "plot", "exit"} < set(kinds)
    expect(phones[2].get_by_text("That’s the end")).to_be_visible()
    rows = gradebook(teacher)
    assert [row["name"] for row in rows] == sorted(NAMES) and {row["exit_questions"] for row in rows} == {"5"}
    assert all(int(row["questions_answered"]) >= 6 for row in rows)


def test_a_teachers_own_lesson_is_listed_and_taught_with_a_clicker(school, new_page):
    teacher = new_page(height=720)
    teacher.goto(teachers_link(school))
    teacher.goto(school.url)
    teacher.locator(".app-card:has(a[href$='pegs.ipynb'])").get_by_text("Teach this lesson").click()
    code = teacher.locator(".cr-big-code").inner_text()
    teacher.get_by_label("Room name").fill("Period 3")
    teacher.keyboard.press("Enter")
    phone = join(new_page(width=360), school.url, code, "Ana")
    press_next(teacher, "PageDown")
    teacher.reload()
    teacher.get_by_role("button", name="Next: a question").dblclick()
    phone.get_by_label("Reserves").click()
    expect(teacher.get_by_text("1 of 1 done")).to_be_visible()
    press_next(teacher, "ArrowRight")
    expect(phone.get_by_text("You are right")).to_be_visible()
    wait_out_a_double_press(teacher)
    teacher.get_by_role("button", name=NEXT).dblclick()
    expect(phone.locator(".cg-table[data-over=false]")).to_be_visible()
    expect(teacher.get_by_role("button", name="Next: end the game")).to_be_visible()
    while not phone.get_by_label("What would you check?").count():
        press_next(teacher, "PageDown")
        expect(phone.locator(f".cr-step[data-step='{place(teacher)}'], .cg-table")).to_be_visible()

    projector = teacher.context.new_page()
    projector.goto(f"{school.url}teach?project={code.replace(' ', '')}")
    phone.get_by_label("What would you check?").fill("<i>Its reserves")
    press(phone, "Send")
    expect(projector.get_by_text("1 of 1 done")).to_be_visible()
    expect(projector.get_by_text("Its reserves")).to_have_count(0)
    press(teacher, "Read answers")
    press(teacher, "Show")
    expect(projector.get_by_text("<i>Its reserves")).to_be_visible()
    assert_fits(projector)

    # Next week: the same phone, a lesson from its guide, and each at their own pace.
    teacher.goto(f"{school.url}voila/render/guide-scams.ipynb")
    teacher.get_by_role("link", name="Teach this lesson").click()
    expect(teacher.get_by_role("heading", name="Which class is this for?")).to_be_visible()
    expect(teacher.locator(".cr-big-code")).to_have_count(0)
    press(teacher, "Open a new room")
    expect(projector.locator(".cr-big-code")).to_have_text(teacher.locator(".cr-big-code").inner_text())
    for label in ("All rooms", "Teach Scams", "Period 3"):
        press(teacher, label)
    expect(projector.locator(".cr-big-code")).to_have_text(code)
    phone.evaluate("sessionStorage.clear()")
    join(phone, school.url, code.lower(), "Ana")
    press(teacher, "Self-paced")
    phone.get_by_role("button", name=NEXT).click()
    expect(teacher.locator("aside").get_by_text("step 2 of")).to_be_visible()
    expect(phone.get_by_text("One card is a scam")).to_be_visible()


def test_a_preview_has_a_working_phone_and_written_answers_fit_page_by_page(
    school, new_page, assert_accessible
):
    teacher = new_page(height=720)
    teacher.goto(f"{teachers_link(school)}&preview=pegs")
    phone = teacher.frame_locator(".cr-phone")
    expect(teacher.get_by_text("12 students are in")).to_be_visible()
    press_next(teacher), press_next(teacher)
    phone.get_by_label("Reserves").click()
    expect(teacher.get_by_text("12 of 12 done")).to_be_visible()
    assert_accessible(teacher)
    while not phone.get_by_label("What would you check?").count():
        press_next(teacher)
        expect(phone.locator(f".cr-step[data-step='{place(teacher)}'], .cg-table")).to_be_visible()
    phone.get_by_label("What would you check?").fill(LONG)
    press(phone, "Send")
    expect(teacher.get_by_text("12 of 12 done")).to_be_visible()
    for label in ("Show notes", "Show all", "More answers (1 of 3)", "More answers (2 of 3)", "Hide notes"):
        press(teacher, label)
    expect(teacher.locator(".cr-stage")).to_contain_text(LONG.strip())
    assert_fits(teacher)
    assert teacher.evaluate("Object.keys(localStorage).filter((key) => key.includes('seat'))") == []


def test_a_phone_reads_aloud_only_with_a_voice_of_its_own_and_stops_at_the_next_step(school, new_page):
    (teacher,) = open_lesson(school, new_page, "pegs")
    phone = new_page(width=360, height=640)
    phone.add_init_script(VOICES)
    join(phone, school.url, teacher.locator(".cr-big-code").inner_text(), "Ana")
    press_next(teacher), press_next(teacher)
    expect(phone.get_by_label("Reserves")).to_be_visible()
    expect(phone.get_by_role("button", name="Read aloud")).to_have_count(0)
    phone.evaluate("addVoice({ name: 'own', lang: 'en-US', localService: true })")
    press(phone, "Read aloud")
    assert phone.evaluate("said")[:3] == ["own: What holds a peg?", "own: Reserves", "own: Hope"]
    press_next(teacher, "PageUp")
    expect(phone.get_by_role("button", name="Read aloud")).to_be_visible()
    assert phone.evaluate("said") == []
    press_next(teacher)
    phone.get_by_label("Reserves").click()
    expect(teacher.get_by_text("1 of 1 done")).to_be_visible()
    while not teacher.get_by_role("button", name="Next: end the game").count():
        press_next(teacher)
    phone.locator(".cg-table").get_by_role("button", name="Read aloud").click()
    assert "$50,000" in " ".join(phone.evaluate("said"))


def test_the_class_sees_its_scheme_collapse(school, new_page):
    teacher, phone = open_lesson(school, new_page, "plums", ["Ana"])
    while not teacher.get_by_role("button", name="Next: end the game").count():
        press_next(teacher)
    phone.evaluate(KEEP_PLAYING)
    expect(teacher.locator(".cr-stage")).to_contain_text("Plumvault has vanished", timeout=60_000)
    assert_fits(teacher)


def test_the_longest_question_is_made_smaller_and_not_cut_off(school, new_page):
    (teacher,) = open_lesson(school, new_page, "pegs")
    press(teacher, "Ask now")
    teacher.get_by_label("Question", exact=True).fill("Which of these holds a peg? " * 17)
    for number in range(1, 5):
        teacher.get_by_label(f"Choice {number}", exact=True).fill(f"Choice number {number} does, truly. " * 8)
    press(teacher, "Ask the class")
    expect(teacher.locator(".cr-stage")).to_contain_text("Choice number 4")
    assert teacher.evaluate(MEASURE)["overflow"] <= 1


def test_one_next_too_many_can_be_undone_with_reopen(school, new_page):
    teacher, phone = open_lesson(school, new_page, "pegs", ["Ana"])
    press_next(teacher), press_next(teacher)
    wait_out_a_double_press(teacher)
    teacher.get_by_role("button", name=NEXT).click()
    expect(teacher.get_by_text("1 of 1 has not answered yet")).to_be_visible()
    press_next(teacher, "PageDown"), press_next(teacher, "PageUp")
    press(teacher, "Reopen")
    phone.get_by_label("Reserves").click()
    expect(teacher.get_by_text("1 of 1 done")).to_be_visible()


def test_a_lesson_that_fails_or_is_missing_says_why(school, new_page):
    teacher = new_page()
    teacher.goto(f"{teachers_link(school)}&lesson=broken&room=")
    expect(teacher.get_by_role("alert").first).to_contain_text("Cell 2 of broken.ipynb did not work")
    teacher.goto(f"{school.url}teach?lesson=../nothing&room=")
    expect(teacher.get_by_role("alert").first).to_contain_text("There is no lesson called")
    expect(teacher.get_by_role("button", name="Teach Volatility")).to_be_visible()


def test_the_same_notebook_works_alone_with_several_steps_in_a_cell(school, lab, new_page):
    page = school.open(new_page(width=360), "pegs")
    expect(page.locator(".course-cover")).to_have_count(1)
    page.get_by_label("Reserves").check()
    press(page, "Check my answer")
    expect(page.get_by_text("Money does.")).to_be_visible()
    page.get_by_label("What would you check?").fill("Its audits")
    page.get_by_label("Your name").fill("Ana")
    with page.expect_download() as started:
        press(page, "Hand in")
    assert "My answer: Its audits" in started.value.path().read_text(encoding="utf-8")
    panel = lab.run(new_page(), EXAMPLE)
    expect(panel.locator(".course-question")).to_have_count(1)
    expect(panel.locator(".course-cover")).to_have_count(1)
