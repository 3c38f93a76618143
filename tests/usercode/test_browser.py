"""A game of one's own in JupyterLab, in the app and in a class."""

import re
from pathlib import Path

from playwright.sync_api import expect

import cryptogames as cg
from tests.browser.classroom import download, join, open_room, press, teachers_link
from tests.usercode.nim import Nim

NIM = Path(__file__).with_name("nim.py").read_text(encoding="utf-8")
RENDERER = """import { h } from 'cryptogames/kit/dom.js'
export const game = {
  howTo: () => "Take stones.",
  draw: (state, table) => h("button", { onclick: () => table.play(state.moves[0]) },
    `${state.view.stones} left`),
};
"""


def test_the_general_renderer_fits_two_hundred_moves_on_a_phone(voila, new_page, assert_accessible):
    page = voila.run(new_page(width=360), NIM, 'cg.register(Nim)\ncg.table("nim", ["A", "<b>B"])')
    expect(page.locator(".gg-moves button")).to_have_count(200)
    assert page.locator(".cg-table").bounding_box()["height"] < 640
    page.get_by_role("button", name="Take 100", exact=True).click()
    expect(page.locator(".cg-log")).to_contain_text("A took 100 stones.")
    assert_accessible(page)
    page.get_by_label("Find a move").fill("150")
    page.locator(".gg-moves button").click()
    expect(page.get_by_role("heading", name="<b>B wins")).to_be_visible()


def test_a_renderer_from_a_file_and_a_failing_bot_in_jupyterlab(lab, page, tmp_path):
    (tmp_path / "nim.js").write_text(RENDERER)
    register = f"cg.register(Nim, renderer={str(tmp_path / 'nim.js')!r})"
    bot = "def my_bot(view, legal_moves, rng):\n    return view.stones"
    table = lab.run(page, NIM, register, bot, 'cg.table("nim", ["Me", my_bot])').locator(".cg-table")
    table.get_by_role("button", name="250 left").click()
    expect(table.get_by_role("button", name="248 left")).to_be_visible()
    expect(table.locator(".cg-fault")).to_contain_text("My bot raised AttributeError")


def test_a_class_plays_a_teachers_file(start_app, new_page, tmp_path):
    (tmp_path / "nim.py").write_text(NIM, encoding="utf-8")
    (tmp_path / "draft.py").write_text("def (")
    app, teacher = start_app("--games", tmp_path), new_page()
    teacher.goto(teachers_link(app))
    expect(teacher.locator(".cg-problem")).to_contain_text("draft.py was left out")
    cg.register(Nim)
    code = open_room(teacher, "nim", size="2")
    ana, ben = (join(new_page(width=360), app.url, code, name) for name in ("Ana", "Ben"))
    press(teacher, re.compile("^Start"))
    press(ana, "Take 200")
    press(ben, "Take 50")
    expect(ana.get_by_role("heading", name="Ben wins")).to_be_visible()
    press(teacher, "Show names")
    expect(teacher.locator(".cr-bars li").first).to_have_text("Won1Ben", timeout=60_000)
    assert [row["won"] for row in cg.read_results(download(teacher, "results.csv", tmp_path))] == [
        False,
        True,
    ]
