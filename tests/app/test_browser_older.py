"""The oldest browsers that we serve, imitated by taking from Chromium what they lack, and older ones."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import KEEP_PLAYING, join, open_room, press, teachers_link

ROOT = Path(__file__).parents[2]
REMOVE = """(missing) => {
  for (const [owner, name] of missing) {
    if (!name) delete window[owner];
    else if (owner === "Window") delete window[name];
    else if (name.endsWith("_static")) delete window[owner]?.[name.replace("_static", "")];
    else for (const holder of [window[owner], window[owner]?.prototype]) if (holder) delete holder[name];
  }
}"""


def node(*arguments, source=None):
    if not (shutil.which("node") and (ROOT / "node_modules/@mdn").is_dir()):
        pytest.skip("needs MDN's data: run `npm install`")
    done = subprocess.run(["node", *arguments], cwd=ROOT, input=source, capture_output=True, encoding="utf-8")
    assert done.stdout, done.stderr
    return done.stdout


@pytest.fixture
def old_page(new_page):
    script = "import('./.ci/floor.mjs').then(({ missing }) => console.log(JSON.stringify(missing())))"
    missing = node("-e", script)

    def old_page(**options):
        page = new_page(**options)
        page.add_init_script(f"({REMOVE})({missing})")
        return page

    return old_page


def test_a_game_a_chart_and_stock_widgets_work_on_an_old_phone(voila, old_page):
    page = voila.run(
        old_page(width=360),
        'cg.table("moon", seed=3, rounds=2)',
        "from cryptogames.ui.ponzi import PonziSliders; PonziSliders()",
        "import ipywidgets; ipywidgets.interact(lambda n: print(f'Twice is {2 * n}'), n=(0, 10));",
    )
    assert page.evaluate("[[].at, [].findLast, Object.hasOwn]") == [None, None, None]
    page.evaluate(KEEP_PLAYING)
    expect(page.locator(".moon-standings")).to_contain_text("Buy and hold")
    outcome = page.locator(".pz-outcome")
    before = outcome.inner_text()
    page.locator("input[name=rate]").press("End")
    expect(outcome).not_to_have_text(before)
    page.locator(".noUi-handle").press("ArrowRight")
    expect(page.get_by_text("Twice is 12")).to_be_visible()
    expect(page.locator(".app-asleep")).to_be_hidden()


def test_a_lesson_opens_its_game_on_an_old_phone(app, old_page):
    page = app.open(old_page(width=360), "scams")
    page.locator(".course-cover button").first.click()
    expect(page.locator(".cg-table")).to_be_visible()


def test_a_class_plays_on_old_browsers(start_app, old_page):
    app, teacher = start_app(), old_page()
    teacher.goto(teachers_link(app))
    student = join(old_page(width=360), app.url, open_room(teacher, "moon", classic="rounds 5"), "Ana")
    press(teacher, "Start")
    student.evaluate(KEEP_PLAYING)
    expect(student.locator(".moon-standings")).to_contain_text("Ana", timeout=60_000)
    expect(teacher.locator(".cr-debrief-panels")).to_contain_text("Talk about it", timeout=60_000)


def test_every_kind_of_page_tells_an_older_browser_and_no_other(app, new_page):
    page = new_page(width=360, java_script_enabled=False)
    notice = page.get_by_text("This browser is too old")
    for url in (app.url, f"{app.url}join", teachers_link(app), f"{app.url}voila/render/moon.ipynb"):
        html = page.request.get(url).text()
        page.set_content(html)
        expect(notice).to_be_attached()
        expect(notice).to_be_hidden()
        page.set_content(html.replace("plus-lighter", "not-yet-invented"))
        expect(notice).to_be_in_viewport()


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("new.js", ["top.x.at(-1);", "top.x.inert = true;", "structuredClone(1);", "/(?<=a)b/.test('');"]),
        ("new.css", ["@container (min-width: 1px) {}", "a:has(b) {}", "a { & b {} }", "a { top: 1dvh; }"]),
    ],
)
def test_the_lint_refuses_what_they_lack(name, lines):
    eslint = ("node_modules/eslint/bin/eslint.js", "--format=json", "--stdin", "--stdin-filename")
    [report] = json.loads(node(*eslint, f"widgets/{name}", source="\n".join(lines)))
    refused = {fault["line"] for fault in report["messages"] if " lacks " in fault["message"]}
    assert refused == set(range(1, len(lines) + 1))
