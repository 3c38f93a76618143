"""/play in a browser, under the server's policy."""

from pathlib import Path

from playwright.sync_api import expect

from cryptogames.course import hand_in
from tests.course.test_browser import play
from tests.course.writing import START, write_lesson

KEEP_SOCKETS = """window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(window.cutOff ? new URL("/nothing", url) : url);
    sockets.push(this);
  }
};"""


def test_only_other_peoples_devices_are_sent_to_pages_with_no_kernel(start_app, page):
    app = start_app("--lan")

    def get(path, host):
        return page.request.get(app.url + path, headers={"Host": host}, max_redirects=0)

    assert 'href="/voila/render/moon.ipynb"' in get("", "127.0.0.1").text()
    assert 'href="/play/moon"' in get("", "laptop.example").text()
    assert get("play/moon", "laptop.example").ok
    assert get("play/lab", "laptop.example").headers["location"] == "/voila/render/lab.ipynb"


def test_a_game_outlasts_its_connection_and_a_lesson_ends_in_a_hand_in(
    start_app, new_page, tmp_path, assert_accessible
):
    write_lesson(
        tmp_path,
        START + 'lesson.ask("What holds a peg?", ["Reserves", "Hope"], answer=0, why="Money does.")',
        'lesson.chart(lessons.seesaw, swing=Slider("Swing", 0.1, 0.2, step=0.1, text="{:.0%}"))',
        'lesson.play("moon", "Play it", rounds=2)\nlesson.answers()',
    )
    app = start_app("--shared", "--notebooks", tmp_path)
    page = new_page(width=360, height=640)
    new_page.allow("WebSocket connection")
    page.add_init_script(KEEP_SOCKETS)
    page.goto(app.url)
    page.get_by_role("link", name="Bitcoin Moon!", exact=True).click()
    table = page.locator(".cg-table")
    page.locator('[data-trade="buy BTC"]').click()
    expect(table).to_have_attribute("data-step", "1")
    page.evaluate("window.cutOff = true; sockets.at(-1).close()")
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    page.evaluate("window.cutOff = false")
    expect(page.get_by_text("The connection is lost")).to_be_hidden()
    page.locator('[data-trade="buy ALT"]').click()
    expect(table).to_have_attribute("data-step", "2")
    page.reload()
    expect(table).to_have_attribute("data-step", "2")

    page.goto(f"{app.url}play/pegs")
    page.get_by_label("Hope").check()
    page.get_by_role("button", name="Check my answer").click()
    expect(page.get_by_text("Money does.")).to_be_visible()
    page.get_by_role("slider", name="Swing").fill("1")
    expect(page.locator(".course-title").first).to_contain_text("20%")
    play(page, "Play it", ".moon-yours .cg-primary")
    page.get_by_label("Your name").fill("Ana")
    with page.expect_download() as download:
        page.get_by_role("button", name="Hand in").click()
    file = Path(download.value.path()).read_bytes()
    content = hand_in.read(file)
    assert (content.work.name, [*content.games]) == ("Ana", ["game-moon-1"])
    assert b"My answer: Hope" in file and b"Finished." in file
    assert b"Reserves" not in file and "Money does" not in f"{file} {content}"
    assert_accessible(page)
