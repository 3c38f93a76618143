"""A teacher who only presses Next, and phones that do whatever the present step asks."""

import re

from playwright.sync_api import expect

from tests.browser.classroom import KEEP_PLAYING, STOP_PLAYING, join, teachers_link

NEXT = re.compile("^Next")
# What overflows, and the smallest text as it is painted, on the class's screen.
MEASURE = """() => {
  const stage = document.querySelector(".cr-stage"), slide = stage.querySelector(".cr-slide");
  const texts = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT), found = [];
  while (texts.nextNode()) {
    const holder = texts.currentNode.parentElement, text = texts.currentNode.data.trim();
    const scale = holder.getScreenCTM ? Math.hypot(holder.getScreenCTM().a, holder.getScreenCTM().b) : 1;
    if (text && holder.getBoundingClientRect().height > 1)
      found.push([Math.round(parseFloat(getComputedStyle(holder).fontSize) * scale), text]);
  }
  const page = document.documentElement;
  return {
    overflow: Math.max(slide.scrollHeight - slide.clientHeight, slide.scrollWidth - slide.clientWidth,
                       page.scrollHeight - page.clientHeight),
    smallest: found.sort((a, b) => a[0] - b[0])[0],
  };
}"""
PLAYED = """(moves) => {
  const { step = moves, over } = document.querySelector(".cg-table")?.dataset ?? {};
  return step >= moves || over === "true";
}"""


def open_lesson(app, new_page, name, students=()):
    """The teacher's page, and a phone for each name."""
    teacher = new_page(height=720)
    teacher.goto(f"{teachers_link(app)}&lesson={name}&room=")
    code = teacher.locator(".cr-big-code").inner_text().replace(" ", "")
    return teacher, *(join(new_page(width=360, height=640), app.url, code, student) for student in students)


def place(teacher):
    return teacher.locator(".cr-stage .cr-slide").get_attribute("data-step")


def wait_out_a_double_press(teacher):
    teacher.wait_for_timeout(20 + teacher.evaluate("500 / (window.cryptogamesSpeed ?? 1)"))


def press_next(teacher, key=None):
    """One deliberate press, well after the last."""
    before = place(teacher)
    wait_out_a_double_press(teacher)
    teacher.keyboard.press(key) if key else teacher.get_by_role("button", name=NEXT).click()
    expect(teacher.locator(".cr-stage .cr-slide")).not_to_have_attribute("data-step", before)


def settle(page):
    expect(page.get_by_text(re.compile("One moment…|Working out the class"))).to_have_count(0, timeout=60_000)


def assert_fits(teacher):
    settle(teacher)
    teacher.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    found, where = teacher.evaluate(MEASURE), teacher.locator(".cr-stage").inner_text()[:200]
    assert found["overflow"] <= 1, where
    assert found["smallest"][0] >= 24, found["smallest"]


def take_part(teacher, phones):
    """Each phone is on the teacher's step, and does what it asks."""
    kind = teacher.locator(".cr-stage").get_attribute("data-kind")
    if kind == "game":
        return play_a_little(teacher, phones)
    for number, phone in enumerate(phones):
        expect(phone.locator(".cr-step")).to_have_attribute("data-step", place(teacher))
        settle(phone)
        for question in phone.locator(".course-question:has(input:enabled)").all():
            choice = question.get_by_role("radio").nth(number % 2)
            choice.click()
            expect(choice).to_be_checked()
        for pick in phone.locator(".cr-picks button").all()[number : number + 2]:
            pick.click()
        if number == 0 and phone.get_by_role("button", name="Keep holding").count():
            trade_a_year(phone, sell_at=5)
        if kind == "coins":
            phone.locator(".cg-match-choices button").first.click()
            expect(phone.locator(".cg-match-about")).to_be_visible()
        if kind == "ponzi":
            before = phone.locator(".pz-outcome").inner_text()
            phone.locator("input[name=rate]").fill(str(3 + number))
            expect(phone.locator(".pz-outcome")).not_to_have_text(before)
    return None


def trade_a_year(phone, sell_at):
    for made in range(22):
        week = phone.locator(".cr-step [role=status]").inner_text()
        phone.locator(".course-moves button").nth(int(made == sell_at)).press("Enter")
        expect(phone.get_by_text(week)).to_have_count(0)
    expect(phone.get_by_text("Your best sale").or_(phone.get_by_text("very top"))).to_be_visible()


def play_a_little(teacher, phones, moves=8):
    for phone in phones:
        expect(phone.locator(".cg-table")).to_be_visible()
    if teacher.get_by_role("button", name="Next: end the game").count():
        for phone in phones:
            phone.evaluate(KEEP_PLAYING)
        for phone in phones:
            phone.wait_for_function(PLAYED, arg=moves, timeout=60_000)
        for phone in phones:
            phone.evaluate(STOP_PLAYING)


def steps_of(teacher, phones):
    """Go through with Next alone, and give the teacher's screen at each step once the phones have acted."""
    while True:
        take_part(teacher, phones)
        settle(teacher)
        yield teacher.locator(".cr-stage")
        if not teacher.get_by_role("button", name=NEXT).count():
            return
        press_next(teacher)
