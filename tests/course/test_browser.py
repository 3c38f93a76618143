"""Build a bot in JupyterLab and the others in the app, worked through from top to bottom."""

import re
from pathlib import Path

from playwright.sync_api import expect

from cryptogames.course.hand_in import read as read_hand_in
from cryptogames.course.questions import QUESTIONS
from tests.browser.servers import wait_for_widgets
from tests.course.reading import LESSONS

SAMPLE_NOTES = Path(__file__).parents[1] / "course" / "notes-format-1.json"

# Presses the first of these controls that is on the table, until the game ends. A game takes many presses.
PLAY = """async (table, controls) => {
  while (table.dataset.over !== "true") {
    const control = controls.map((each) => table.querySelector(`${each}:not([aria-disabled])`)).find(Boolean);
    control?.click();
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
}"""


def cards(page, question):
    return page.locator(".course-card").filter(has_text=QUESTIONS[question].text)


def predict(page, question, choice=0):
    cards(page, question).first.get_by_role("radio").nth(choice).check()


def reveal(page, question):
    """Show a result, which must be hidden until then, and give its half of the card."""
    card, why = cards(page, question).last, QUESTIONS[question].explanation
    expect(page.get_by_text(why)).to_have_count(0)
    card.get_by_role("button", name="Show the result").click()
    expect(card).to_contain_text(why)
    expect(card).to_be_focused()
    return card.locator(".course-result")


def guess_and_reveal(page, question):
    predict(page, question)
    answer = QUESTIONS[question].choices[QUESTIONS[question].answer]
    expect(reveal(page, question)).to_contain_text(answer)


def open_box(page, label):
    """Open a game's cover, and give what appears."""
    covers = page.locator(".cg.course")
    name = re.compile(f"{re.escape(label)}$")
    place = covers.evaluate_all(
        "(all, label) => all.findIndex((each) => each.querySelector('button')?.textContent === label)", label
    )
    covers.nth(place).get_by_role("button", name=name).click()
    box = covers.nth(place).locator("..")
    expect(box.locator(".cg-table, .cg-panel").first).to_be_visible()
    return box


def play(page, label, *controls, start=False):
    table = open_box(page, label).locator(".cg-table")
    if start:
        table.get_by_role("button", name="Start", exact=True).click()
    table.evaluate(PLAY, list(controls))


def move_every_control(page, charts):
    """Each slider goes to both ends and each menu through its options, and the chart's title follows."""
    views = page.locator(".course-chart")
    expect(views).to_have_count(charts)
    for view in views.all():
        view.scroll_into_view_if_needed()
        expect(view.locator(".cr-plot svg")).to_be_visible()
        title = view.locator(".course-title")
        for slider in view.get_by_role("slider").all():
            for key in ("Home", "End"):
                before = title.text_content()
                slider.press(key)
                expect(title).not_to_have_text(before)
        for menu in view.get_by_role("combobox").all():
            chosen = int(menu.input_value())
            for index in set(range(menu.locator("option").count())) - {chosen}:
                before = title.text_content()
                menu.select_option(index=index)
                expect(title).not_to_have_text(before)


def trade(market, names):
    """Each choice waits for the two weeks that follow it."""
    for name in names:
        before = market.text_content()
        market.get_by_role("button", name=name).press("Enter")
        expect(market).not_to_have_text(before)


def hand_in(page, lesson):
    """Answer the exit ticket with one mistake, and give the text of the download."""
    ticket = page.locator(".course-exit")
    wrong, *right = (each for each in QUESTIONS.values() if (each.lesson, each.kind) == (lesson, "exit"))
    expect(ticket.get_by_role("button", name="Check my answers")).to_be_disabled()
    for question, choice in [(wrong, wrong.answer - 1), *((each, each.answer) for each in right)]:
        ticket.get_by_role("group", name=question.text).get_by_role("radio").nth(choice).check()
    ticket.get_by_role("button", name="Check my answers").click()
    expect(ticket).to_contain_text(f"You got {len(right)} of {len(right) + 1}")
    for question in (wrong, *right):
        expect(ticket).to_contain_text(question.explanation)
    press = page.get_by_role("button", name="Hand in").first
    expect(press).to_be_disabled()
    page.get_by_label("Your name").first.fill("<b>Ana</b>")
    page.get_by_label("One thing").last.fill("Check first.")
    with page.expect_download() as download:
        press.click()
    file = Path(download.value.path()).read_bytes()
    text, content = file.decode(), read_hand_in(file)
    assert "Name: <b>Ana</b>" in text and "Check first.\n" in text
    assert f"My answer: {wrong.choices[wrong.answer - 1]}\n\n" in text
    assert (content.lesson, content.work.name) == (lesson, "<b>Ana</b>")
    assert content.work.answer(wrong) == wrong.keys[wrong.answer - 1]
    assert len(content.games) == text.count("  Finished.") > 0
    for secret in (
        f"answer: {wrong.choices[wrong.answer]}",
        *(each.explanation for each in QUESTIONS.values()),
    ):
        assert secret not in f"{text} {content}"
    return text


def test_bull_and_bear_on_a_phone_with_a_refresh(app, new_page, assert_accessible):
    page = app.open(new_page(width=360, dark=True), "bull-and-bear")
    term = page.locator(".cg-term", has_text="bull market")
    term.click()
    assert "A long rise" in term.evaluate("term => getComputedStyle(term, '::after').content")
    expect(cards(page, "climb-back").get_by_role("button")).to_be_disabled()
    predict(page, "sell-the-top", 1)
    for label in ("Play as a bull", "Play as a bear"):
        play(page, label, start=True)  # the bots race each other

    market = page.locator(".course-market")
    market.scroll_into_view_if_needed()
    trade(market, ["Sell it all", "Stay out", "Buy back in", *["Keep holding"] * 8, "Sell it all"])
    expect(market.get_by_role("button", name="Buy back in")).to_be_disabled()
    page.reload()
    wait_for_widgets(page)
    market.scroll_into_view_if_needed()
    expect(market).to_contain_text("Week 32.")
    trade(market, ["Stay out"] * 10)
    expect(market).to_contain_text("That was Pretendcoin, a made-up coin.")
    expect(reveal(page, "sell-the-top")).to_contain_text("You sold at the very top.")
    expect(cards(page, "sell-the-top").last).to_contain_text("You predicted10% to 30% below the top")
    expect(cards(page, "sell-the-top").first.get_by_role("radio").first).to_be_disabled()
    market.get_by_role("button", name="Try another year").click()
    expect(market).to_contain_text("Hidden year 2 of 3")
    market.get_by_role("button", name="Sell it all").dblclick()
    expect(market).to_contain_text("Week 10.")

    for question in ("count-the-bears", "climb-back", "a-year-in-shares"):
        guess_and_reveal(page, question)
    text = hand_in(page, "Bull and bear markets")
    assert "You sold at the very top." not in text and "three quarters" not in text
    assert "Hidden year 1\n  I sold in week 8.\n  I bought in week 12." in text
    assert "Hidden year 2, up to week 10\n  I sold in week 8.\n  So far" in text
    guess_and_reveal(page, "who-lost")
    move_every_control(page, charts=7)
    assert_accessible(page)


def test_volatility(app, page, assert_accessible):
    app.open(page, "volatility")
    predict(page, "luck-or-skill", 1)
    play(page, "Play the classic rules", ".moon-yours .cg-primary")
    expect(reveal(page, "luck-or-skill")).to_contain_text("About half")
    expect(cards(page, "luck-or-skill").last).to_contain_text("You called it")
    gifts = page.locator(".course-card").filter(has_text="no real market promises")
    for feature in gifts.locator(".cr-picks button").all()[:5]:
        feature.click()
    expect(gifts).to_contain_text("Pick at most 4")
    gifts.get_by_role("button", name="Check my answers").click()
    expect(page.locator(".course-gift")).to_have_count(4)
    expect(gifts).to_contain_text("Gifts found: 2 of 4")
    guess_and_reveal(page, "after-a-fall")
    predict(page, "without-gifts")
    play(page, "Play the realistic rules", ".moon-yours .cg-primary")
    expect(reveal(page, "without-gifts")).to_contain_text("More than half")
    for question in ("beside-shares", "seesaw", "borrowed"):
        guess_and_reveal(page, question)
    text = hand_in(page, "Volatility")
    assert text.count("Picked: ") == 4
    move_every_control(page, charts=8)
    assert_accessible(page)


def test_bubbles(app, new_page):
    page = app.open(new_page(width=360, height=640), "bubbles")
    predict(page, "bubble-peak")
    guess_and_reveal(page, "token-worth")
    play(page, "Open the market", "[data-move=sit_out]", start=True)
    expect(reveal(page, "bubble-peak")).to_contain_text("In 15 rounds the price peaked at")
    predict(page, "second-market")
    play(page, "Open the second market", "[data-move=sit_out]", start=True)
    expect(reveal(page, "second-market")).to_contain_text("The first peaked at")
    assert hand_in(page, "Bubbles").count("Sitting out would have given") == 2


def test_scams(app, page, assert_accessible):
    app.open(page, "scams")
    moves = (f"[data-move={kind}]" for kind in ("draw", "end_turn", "pick", "give", "give_nothing"))
    play(page, "Play", *moves, start=True)
    guess_and_reveal(page, "forty-a-month")
    books = open_box(page, "Open the books")
    for slider in books.get_by_role("slider").all():
        slider.press("End")
    expect(books.get_by_role("slider").first).to_have_value("40")
    predict(page, "spot-the-scam")
    expect(cards(page, "spot-the-scam").last).to_contain_text("Finish the game above")
    play(page, "Open your messages", "[data-verdict=scam]", "[data-move=next]")
    expect(reveal(page, "spot-the-scam")).to_contain_text(re.compile("Scams trusted: 0. False alarms: [23]"))
    hand_in(page, "Scams")
    play(page, "Join the scheme", "[data-move=stay]")
    predict(page, "pump-profit")
    for label in ("Join the group", "Try the rug pull"):
        play(page, label, "[data-move=wait]", start=True)
    expect(reveal(page, "pump-profit")).to_contain_text("The organisers")
    for question in ("who-holds", "the-run"):
        guess_and_reveal(page, question)
    move_every_control(page, charts=5)
    assert_accessible(page)

    work = page.evaluate("JSON.parse(localStorage['cryptogames lesson Scams'])")
    kept = [activity["token"] for activity in work["activities"].values()]
    assert any((app.home / "tables").glob(f"{kept[0]}*"))
    for name in ("Start afresh", "Erase"):
        page.get_by_role("button", name=name).first.click()
    page.reload()
    wait_for_widgets(page)
    predict(page, "pump-profit", 1)
    expect(cards(page, "pump-profit").first.get_by_role("radio").first).to_be_enabled()
    expect(open_box(page, "Join the group").get_by_role("button", name="Start", exact=True)).to_be_visible()
    expect(cards(page, "pump-profit").first).to_contain_text("Locked in.")
    assert not [path for token in kept for path in (app.home / "tables").glob(f"{token}*")]


def test_build_a_bot_in_jupyterlab(lab, new_page):
    page = new_page(height=9000)  # JupyterLab draws only the cells in view
    panel = lab.open(page, "build-a-bot")
    expect(panel).to_contain_text("every move was legal")
    predict(page, "bot-place")
    expect(reveal(page, "bot-place")).to_contain_text(re.compile(r"It won \d+% of its games"))
    guess_and_reveal(page, "tuned-bot")
    move_every_control(page, charts=4)
    expect(panel).to_contain_text("57 cards. Coins that a pair can share: {1}")
    page.get_by_role("button", name="Play against your bot").click()
    expect(page.locator(".cg-table")).to_contain_text("My bot")


def test_stored_answers_are_shown_only_to_whoever_claims_them(app, page, assert_accessible):
    page.goto(app.url)
    notes = SAMPLE_NOTES.read_text(encoding="utf-8")
    page.evaluate("notes => localStorage.setItem('cryptogames lesson Bull and bear markets', notes)", notes)
    app.open(page, "bull-and-bear")
    expect(page.get_by_role("button", name="Start as someone new")).to_be_in_viewport()
    expect(page.get_by_role("radio")).to_have_count(0)
    assert "12% below" not in page.content()
    assert_accessible(page)
    page.get_by_role("button", name="Start as someone new").click()
    expect(page.get_by_text(re.compile(r"\b0 of \d+ answered"))).to_have_count(2)
    predict(page, "sell-the-top", 2)

    app.open(page, "bull-and-bear", "?the-next-day")
    page.get_by_role("button", name="Carry on as Sample").click()
    expect(cards(page, "sell-the-top").last).to_contain_text("12% below the top")
    expect(page.get_by_text(re.compile(r"\b2 of \d+ answered"))).to_have_count(2)
    for name in ("Start afresh", "Keep them", "Start afresh", "Erase"):
        page.get_by_role("button", name=name).first.click()
    expect(page.get_by_text(re.compile(r"\b0 of \d+ answered"))).to_have_count(2)

    predict(page, "sell-the-top")
    page.get_by_role("button", name="Hand over").first.click()
    page.get_by_role("button", name="Carry on").last.click()
    expect(cards(page, "sell-the-top").first.get_by_role("radio").nth(2)).to_be_checked()


def test_the_front_page_has_a_shelf_for_coders_and_each_lessons_ages_standards_and_preview(app, page):
    page.goto(app.url)
    expect(page.locator("#coders h3")).to_have_text(["Build a bot", "Invent a game"])
    expect(page.locator("#lessons .app-card")).to_contain_text([re.compile("Ages 15–20.*12-", re.DOTALL)] * 4)
    assert (
        page.get_by_role("link", name="Preview Scams").get_attribute("href").endswith("teach?preview=scams")
    )


def test_each_guide_is_reached_from_the_front_page_and_prints_on_one_sheet(app, page):
    for place in range(len(LESSONS)):
        page.goto(app.url)
        page.locator(".app-guide").nth(place).click()
        expect(page.get_by_role("heading", name="Misconceptions")).to_be_visible()
        margins = dict.fromkeys(("top", "right", "bottom", "left"), "0.4in")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margins))) == 1
