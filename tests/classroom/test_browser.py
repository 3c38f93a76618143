"""A teacher and a class in real browsers, at the real command."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

import cryptogames as cg
from cryptogames.catalog import BUILT_IN
from tests.browser.classroom import (
    KEEP_PLAYING,
    choose,
    download,
    join,
    open_room,
    press,
    teachers_link,
)
from tests.browser.servers import App
from tests.browser.teaching import press_next, wait_out_a_double_press

NAMES = ["Ana", "=1+1", "<img src=x>"]


class Restartable:
    """One home and one port, and whichever server is on them now."""

    def __init__(self, home):
        self.app = App(home=home)

    def restart(self):
        self.app.kill()
        self.app.stop()
        self.app = App(home=self.app.home, port=self.app.port)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Restartable(tmp_path_factory.mktemp("school"))
    yield server
    server.app.stop()


@pytest.fixture
def teacher(server, new_page):
    page = new_page()
    page.goto(teachers_link(server.app))
    return page


def step(student):
    return int(student.locator(".cg-table").get_attribute("data-step"))


def expect_phase(teacher, phase):
    expect(teacher.locator(f".cr-teach [data-phase={phase}]")).to_be_visible(timeout=90_000)


def test_a_class_plays_through_a_refresh_and_a_kill_and_the_export_agrees(
    server, teacher, new_page, tmp_path
):
    new_page.allow("WebSocket", "ERR_CONNECTION")
    code = open_room(teacher, "moon", way="market", hold="2", classic="rounds 5")
    students = [
        join(new_page(width=360, reduced_motion="reduce"), server.app.url, code, name) for name in NAMES
    ]
    press(teacher, "Start")
    expect_phase(teacher, "playing")

    for student in students[:2]:  # the third holds the game up, so it cannot end yet
        student.evaluate(KEEP_PLAYING)
    expect(students[0].locator(".cg-table:not([data-step='0'])")).to_be_visible()
    students[0].reload()
    expect(students[0].locator(".cg-table:not([data-step='0'])")).to_be_visible()
    seen = list(map(step, students))
    server.restart()
    expect_phase(teacher, "paused")
    for student, before in zip(students, seen, strict=True):
        expect(student.locator(".cr-offline")).to_have_count(0)
        assert step(student) >= before
        student.evaluate(KEEP_PLAYING)
    press(teacher, "Resume")

    expect_phase(teacher, "ended")
    expect(teacher.locator(".cr-spread").first).to_be_visible(timeout=60_000)
    expect(teacher.locator(".cr-teach")).not_to_contain_text("Ana")
    press(teacher, "Show names")
    expect(teacher.locator(".cr-debrief-panels")).to_contain_text(re.compile("Ana|=1|<img src"))
    press(teacher, "Show names")

    with zipfile.ZipFile(download(teacher, "everything.zip", tmp_path)) as files:
        files.extractall(tmp_path)
    results, moves = (cg.read_results(tmp_path / name) for name in ("results.csv", "moves.csv"))
    play = max(row["play"] for row in results)
    results, moves = ([row for row in rows if row["play"] == play] for rows in (results, moves))
    assert sorted(row["name"] for row in results) == sorted(NAMES)
    for row in results:
        student = students[NAMES.index(row["name"])]
        expect(student.locator(".cg-table[data-over=true]")).to_be_visible()
        saved = tmp_path / f"games/{play}-moon-table-{row['table']}.json"
        replayed = cg.replay(saved.read_bytes(), moves=0)
        for move in (move for move in moves if move["table"] == row["table"]):
            replayed.play(move["seat"] - 1, json.loads(move["move"]))
        assert row["finished"] and row["own_moves"] and len(replayed.steps) == step(student)
        assert row["won"] is None
        expect(student.locator(".cg-board")).to_contain_text(f"${row['score']:,}")


def key_press(page, name):
    """Reach a button with Tab alone, and press it."""
    button = page.get_by_role("button", name=re.compile(f"^{name}")).first
    button.wait_for()
    for _ in range(80):
        if button.evaluate("button => button === document.activeElement"):
            page.keyboard.press("Enter")
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {name}")


def test_a_lesson_runs_by_keyboard_at_360_pixels_and_every_screen_is_accessible(
    server, new_page, assert_accessible
):
    def check(page):
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            expect(page.locator("html.cg-dark")).to_have_count(int(scheme == "dark"))
            assert_accessible(page)

    teacher, student = (new_page(width=360, reduced_motion="reduce") for _ in range(2))
    teacher.goto(teachers_link(server.app))
    teacher.locator(".cr-plan, .cr-list").first.wait_for()
    if not teacher.locator(".cr-plan").count():
        key_press(teacher, "New room")
    check(teacher)
    key_press(teacher, "Open the room")
    student.goto(teacher.locator(".cr-address").get_attribute("href"))
    expect(student.get_by_label("Nickname")).to_be_focused()
    check(student)
    student.keyboard.type("W" * 20 + "\n")
    expect(teacher.get_by_text("1 student in")).to_be_visible()
    check(teacher)
    check(student)

    key_press(teacher, "Questions")
    check(teacher)
    key_press(teacher, "Ask")
    expect(student.locator(".cr-step[data-kind=predict]")).to_be_focused()
    student.keyboard.press("Tab")
    student.keyboard.press("Space")
    expect(teacher.get_by_text("1 of 1 done")).to_be_visible()
    check(student)
    press_next(teacher, "PageDown")
    expect(student.get_by_text("(you)")).to_be_visible()
    check(teacher)
    wait_out_a_double_press(teacher)
    key_press(teacher, "Put the question away")
    key_press(teacher, "Class screen")

    key_press(teacher, "Start")
    key_press(student, "Done buying")
    expect(teacher.get_by_text("Round 1 of").first).to_be_visible()
    check(teacher)
    for label in ("Students", "Edit"):
        key_press(teacher, label)
    teacher.keyboard.press("Tab")
    teacher.keyboard.type("Ana\n")
    expect(student.locator(".cr-who .cr-name")).to_have_text("Ana")
    check(teacher)
    for label in ("Class screen", "End game", "Yes, end game"):
        key_press(teacher, label)
    expect(teacher.get_by_text("The class predicted")).to_be_visible(timeout=60_000)
    check(teacher)
    key_press(teacher, "Show the result")
    expect(student.locator(".cr-explanation")).to_be_visible()
    key_press(teacher, "Back to the game")
    for label in ("Results", "All rooms"):
        key_press(teacher, label)
        check(teacher)


def test_a_closed_tab_gets_its_seat_back_and_a_move_whose_answer_is_lost_counts_once(
    server, teacher, new_page
):
    first = join(new_page(), server.app.url, open_room(teacher, "moon"), "Ana")
    press(teacher, "Start")
    student, sockets = first.context.new_page(), []

    def relay(browser):
        """The first socket dies just after a move has left."""
        onward = browser.connect_to_server()
        sockets.append(browser)

        def pass_on(message):
            if len(sockets) == 1 and '"move"' in message:
                onward.on_message(lambda answer: browser.close())
            onward.send(message)

        browser.on_message(pass_on)

    student.route_web_socket(re.compile(r"student\?"), relay)
    student.goto(f"{server.app.url}join")
    press(student, "Carry on as Ana")
    expect(first.get_by_text("another tab")).to_be_visible()
    press(student, "Done buying")
    expect(student.locator(".cg-table[data-step='1']")).to_be_visible()
    assert len(sockets) == 2
    expect(student.locator(".cg-toast")).to_have_count(0)


def test_a_game_ended_early_shows_own_results_and_the_teacher_tidies_from_another_device(
    server, teacher, new_page, assert_accessible
):
    code = open_room(teacher, "match", size="2", pace="untimed")
    student = join(new_page(width=360), server.app.url, code, "Zebedee")
    for label in ("Start", "Go"):
        press(teacher, label)
    student.locator("button.cg-match-spot").first.click()
    for label in ("End game", "Yes, end game"):
        press(teacher, label)
    expect(student.locator(".cr-result")).to_contain_text(re.compile(r"You made \d right"), timeout=60_000)
    for label in ("Results", "Make a link"):
        press(teacher, label)
    assert_accessible(teacher)
    tablet = new_page(width=360)
    tablet.goto(teacher.locator(".cr-device code").inner_text())
    expect(tablet.get_by_role("heading", name="Your rooms")).to_be_visible()
    for label in ("Students", "Edit Zebedee", "Remove", "Yes, remove", "Erase Zebedee"):
        press(teacher, label)
    assert_accessible(teacher)
    press(teacher, "Yes, erase")
    expect(teacher.get_by_text("Zebedee")).to_have_count(0)


def test_the_join_page_and_any_game_are_sent_in_under_150_kb(server, page):
    for game in BUILT_IN:
        paths = ["join", "cryptogames/classroom/join.js", f"cryptogames/classroom/games/{game}.js"]
        sizes = [page.request.get(server.app.url + path).headers["content-length"] for path in paths]
        assert sum(map(int, sizes)) < 150_000, game


def test_the_notebook_opens_the_dashboard_with_every_kernel_taken_but_only_for_the_teacher(
    start_app, new_page
):
    app = start_app("--max-kernels", 1)
    visitor, teacher = app.open(new_page(), "moon"), new_page()
    teacher.goto(app.wait_for_log(r"http://\S+/teach\?ticket=\w+")[0])
    key = teachers_link(app).partition("=")[2]
    assert key not in app.log
    teacher.goto(f"{app.url}voila/render/classroom.ipynb")
    choose(teacher, "moon")
    assert len(app.kernels()) == 1 and key not in teacher.url + teacher.content()
    visitor.goto(f"{app.url}voila/render/classroom.ipynb")
    expect(visitor.get_by_role("heading", name="This page is the teacher’s")).to_be_visible()
    assert key not in visitor.content()


def test_the_notebook_runs_a_room_in_jupyterlab_and_loads_its_results(lab, page, new_page, assert_accessible):
    lab.open(page, "classroom")
    student = join(new_page(), lab.url, open_room(page, "moon"), "Ana")
    assert_accessible(page, within=".cr-teach")
    assert student.request.get(f"{lab.url}api/kernels").status == 403
    for label in ("Start", "End game", "Yes, end game"):
        press(page, label)
    expect_phase(page, "ended")
    file = download(page, "results.csv", lab.folder)
    expect(lab.open(page, "classroom").locator(".jp-RenderedHTML table")).to_contain_text("Ana")
    file.unlink()
    page.get_by_role("button", name="Results", exact=True).click()
    for label in (re.compile("Delete room"), "Yes, delete room"):
        press(page, label)
    expect(student.get_by_text("This room has been closed.")).to_be_visible()


def test_an_answer_tapped_while_the_server_is_down_is_sent_and_a_phone_can_leave(server, teacher, new_page):
    new_page.allow("WebSocket", "ERR_CONNECTION")
    code = open_room(teacher, "moon")
    student = join(new_page(width=360), server.app.url, code, "Ana")
    press(teacher, "Questions")
    teacher.get_by_role("button", name=re.compile("^Ask")).first.click()
    choice = student.get_by_role("radio").first
    choice.wait_for()
    server.app.kill()
    choice.click()
    expect(student.get_by_text("your answer will be sent")).to_be_visible()
    server.restart()
    expect(teacher.get_by_text("1 of 1 done")).to_be_visible(timeout=30_000)
    for label in ("Leave the room", "Yes, leave"):
        press(student, label)
    student.reload()
    expect(student.get_by_role("button", name=re.compile("Carry on"))).to_have_count(0)
    join(student, server.app.url, code, "Ben")
    expect(student.get_by_role("radio", checked=True)).to_have_count(0)
