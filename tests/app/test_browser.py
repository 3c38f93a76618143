"""The app as a visitor meets it: the front page, a notebook's frame and theme, and its kernel's life."""

import signal
import sys

import pytest
from playwright.sync_api import expect

from cryptogames.base.paths import data_folder
from cryptogames.course.pages import Contents
from tests.browser.servers import PATIENCE, wait_for_widgets, wait_until, write_notebook

SCREENS = [(1280, False), (360, True)]
PROSE = r"""md:# Bull and bear
It cost \$5, then \$60. Play [Moon](moon.ipynb).

| Cycle | Peak | Trough | Fall | Days to recover |
|---|---|---|--:|--:|
| 2017 to 2018 | \$19,497 | \$3,236 | 83% | 1,080 |
"""
CONTROLS = """
import ipywidgets as w
secret_source = w.IntSlider(40, description="Size of the fall, in percent of the highest price")
doubled = w.Label()
w.dlink((secret_source, "value"), (doubled, "value"), lambda value: f"Twice that is {2 * value}")
w.VBox([
    secret_source,
    doubled,
    w.Dropdown(options=["Bitcoin", "Ether"], description="Coin"),
    w.Text(description="Name"),
    w.Checkbox(description="Show the floor on the chart, with a label that is far too long for a phone"),
    w.RadioButtons(options=["80%", "400%"], description="Guess"),
    w.ToggleButtons(options=["Bull", "Bear", "Wild"], description="Deck"),
    w.HBox([w.Button(description="A wide button", button_style=look) for look in ("", "primary", "danger")]),
])
"""
# The widget manager's naps of 100 ms last until its patience is over and the models have come.
OVERSLEEP = """{
  const later = setTimeout;
  window.setTimeout = (run, delay, ...rest) => {
    if (delay !== 100 || !new Error().stack.includes("get_model")) return later(run, delay, ...rest);
    window.overslept = true;
    const wake = () => (window.jupyterapp?.widgetManager.restoredStatus ? run() : later(wake, 50));
    return later(wake, 2100);
  };
}"""


def test_the_front_page_lists_every_notebook_and_starts_no_kernel(start_app, new_page, assert_accessible):
    app = start_app()
    contents = Contents(data_folder("notebooks"))
    for width, dark in [*SCREENS, (1280, True), (360, False)]:
        page = new_page(width=width, dark=dark)
        page.goto(app.url)
        assert page.evaluate("document.documentElement.classList.contains('cg-dark')") == dark
        assert_accessible(page)
    linked = page.locator(".app-card a:not(.app-teach, .app-preview)").evaluate_all(
        "links => links.map(link => link.href)"
    )
    pages = [f"{app.url}voila/render/{entry.name}.ipynb" for entry in contents.pages]
    assert sorted(linked) == sorted([*pages, f"{app.url}teach?edit=new"])
    expect(page.locator(".app-card .app-picture > svg")).to_have_count(page.locator(".app-card").count())
    assert app.kernels() == []


def test_a_notebook_works_with_its_code_hidden_in_light_and_dark(voila, page, assert_accessible):
    voila.run(page, PROSE, CONTROLS)
    expect(page.get_by_text("It cost $5, then $60.")).to_be_visible()
    assert "secret_source" not in page.content()
    page.get_by_role("slider", name="Size of the fall").press("ArrowRight")
    expect(page.get_by_text("Twice that is 82")).to_be_visible()

    backgrounds = set()
    for width, dark in SCREENS:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme="dark" if dark else "light")
        expect(page.locator("html.cg-dark")).to_have_count(int(dark))
        assert_accessible(page)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2

    assert (
        page.get_by_role("link", name="Moon").evaluate("a => a.href") == f"{voila.url}voila/render/moon.ipynb"
    )
    page.get_by_role("link", name="All lessons and games").click()
    expect(page).to_have_url(voila.url)


def test_a_traceback_goes_to_the_terminal_and_not_to_the_player(voila, page):
    cells = ["import ipywidgets as w", "w.interact(lambda x=0: 1 / x);", "raise KeyError('the cause')"]
    page.goto(f"{voila.url}voila/render/{write_notebook(voila.copies, cells)}.ipynb")
    wait_for_widgets(page)
    expect(page.get_by_role("alert").filter(has_text="could not be set up")).to_be_visible()
    expect(page.get_by_text("ZeroDivisionError").first).to_be_attached()
    assert "Error" not in page.inner_text("main")
    assert "the cause" in voila.log


def test_a_page_that_loses_a_widget_loads_again_by_itself(voila, new_page, tmp_path):
    lose_it_once = f"""
import pathlib, ipywidgets
display(label := ipywidgets.Label("Here at last"))
if not (marker := pathlib.Path({str(tmp_path / "lost")!r})).exists():
    marker.touch()
    label.close()
"""
    new_page.allow("widget model not found")
    expect(voila.run(new_page(), lose_it_once).get_by_text("Here at last")).to_be_visible()
    assert (tmp_path / "lost").exists()


def test_a_widget_that_arrives_while_a_busy_page_oversleeps_is_drawn_at_the_first_go(voila, page):
    page.add_init_script(OVERSLEEP)
    loads = []
    page.on("load", lambda loaded: loads.append(loaded))
    expect(voila.run(page, CONTROLS).get_by_text("Twice that is 80")).to_be_visible()
    assert page.evaluate("window.overslept") and len(loads) == 1


def test_scripts_are_sent_as_scripts_whatever_the_system_calls_them(start_app, page):
    windows = (
        "import mimetypes, runpy; mimetypes.add_type('text/plain', '.js'); runpy.run_module('cryptogames', "
        "run_name='__main__')"
    )
    app = start_app(command=(sys.executable, "-c", windows))
    for path in ("voila/static/voila-style.js", "cryptogames/static/app/labels.js"):
        assert page.request.get(app.url + path).headers["content-type"] == "text/javascript"


def test_a_table_says_when_its_server_is_silent_or_gone_and_the_game_is_kept(start_app, new_page):
    new_page.allow("WebSocket", "ERR_CONNECTION", "Failed to fetch")
    app = start_app()
    page = app.open(new_page(), "moon")
    [kernel] = app.kernels()
    kernel.suspend()
    page.get_by_role("button", name="Done buying").click()
    expect(page.locator(".cg-toast")).to_contain_text("has not answered yet")
    kernel.resume()
    draw = page.locator(".moon-yours").get_by_role("button", name="Draw a card")
    expect(draw).to_be_visible()
    step = page.locator(".cg-table").get_attribute("data-step")

    app.kill()
    expect(page.get_by_text("lost its link to the server")).to_be_visible()
    draw.click()
    expect(page.locator(".cg-toast")).to_contain_text("that was not done. Your game is kept")
    start_app(home=app.home, port=app.port)
    page.get_by_role("link", name="Reload").click()
    expect(page.locator(f".cg-table[data-step='{step}']")).to_be_visible(timeout=PATIENCE * 1000)


def test_pages_with_nothing_to_run_lead_back_and_onward(voila, new_page, assert_accessible):
    entry = {"title": "<i>Bots</i>", "teaches": "Ten lines.", "picture": "bot", "lab_only": True}
    for_lab = write_notebook(voila.copies, ["print('code')"], entry)
    reading = write_notebook(voila.copies, [PROSE], {"title": "Words", "next": for_lab})
    for width, dark in SCREENS:
        page = new_page(width=width, dark=dark)
        page.goto(f"{voila.url}voila/render/{reading}.ipynb")
        expect(page).to_have_title("Words · cryptogames")
        expect(page.get_by_role("cell", name="$19,497")).to_be_visible()
        expect(page.locator("#jupyter-config-data")).to_have_count(0)
        assert_accessible(page)
        page.get_by_role("link", name="<i>Bots</i>").click()
        expect(page.get_by_text("cryptogames lab", exact=True)).to_be_visible()
        assert_accessible(page)


def test_kernels_are_capped_and_given_back_on_refresh_and_on_leaving(start_app, new_page, assert_accessible):
    app = start_app("--max-kernels", 2, scratch_notebooks=True)
    name = write_notebook(app.copies, ["print('Seated')"])
    first, second, third = new_page(), new_page(), new_page(width=360)
    app.open(first, name)
    [before] = app.kernels()
    first.reload()
    wait_for_widgets(first)
    wait_until(lambda: before not in app.kernels(), "the refreshed page's old kernel to end")
    app.open(second, name)

    new_page.allow("503")
    third.clock.install()
    assert third.goto(first.url).status == 503
    expect(third.get_by_role("heading", name="Every table is taken")).to_be_visible()
    assert_accessible(third)
    assert len(app.kernels()) == 2

    first.get_by_role("link", name="Home").click()
    wait_until(lambda: len(app.kernels()) == 1, "the kernel of the page that left to end")
    third.clock.fast_forward(15_000)
    expect(third.get_by_text("Seated")).to_be_visible(timeout=60_000)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_the_kernels_and_an_open_page_says_that_it_is_cut_off(start_app, new_page):
    app = start_app(scratch_notebooks=True)
    page = app.open(new_page(), write_notebook(app.copies, ["1 + 1"]))
    [kernel] = app.kernels()
    new_page.allow("WebSocket", "ERR_CONNECTION", "Failed to fetch")
    app.process.send_signal(signal.SIGINT)
    assert app.process.wait(30) == 0
    assert not kernel.is_running()
    assert app.log.splitlines()[::2] == [f"cryptogames is running at {app.url}", "Press Ctrl+C to stop."]
    assert len(app.log.splitlines()) == 3  # the teacher's link is between them, and nothing follows
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("lost its link to the server")).to_be_visible()


def test_no_file_is_served_or_listed(voila, page):
    (voila.copies / "marks.csv").write_text("name,mark", encoding="utf-8")
    (voila.copies / "photo.png").write_bytes(b"png")
    for path in (
        "voila/files/photo.png",
        "voila/files/moon.ipynb",
        "voila/render/marks.csv",
        "voila/render/absent.ipynb",
        "voila/api/contents",
        "api/contents/marks.csv",
        "api/kernels",
        "cryptogames/static/app/index.html.j2",
    ):
        response = page.request.get(voila.url + path)
        assert response.status == 404, path
        assert "There is no such page" in response.text()


def test_without_lan_the_app_answers_only_to_this_machines_name(voila, page):
    assert page.request.get(voila.url, headers={"Host": "school.example"}).status == 403


def test_a_damaged_notebook_is_named(voila, page):
    (voila.copies / "torn.ipynb").write_text('{"cells": [', encoding="utf-8")
    response = page.request.get(f"{voila.url}voila/render/torn.ipynb")
    assert response.status == 422
    assert "torn.ipynb" in response.text()
    assert page.request.get(voila.url).ok


def test_in_jupyterlab_a_link_opens_the_next_notebook_and_the_app_is_there_too(lab, page):
    target = write_notebook(lab.folder, ["md:# The next one"])
    notebook = lab.run(page, f"md:[Onward]({target}.ipynb)", "print(6 * 7)")
    expect(notebook.locator(".jp-OutputArea-output")).to_have_text("42")
    notebook.get_by_role("link", name="Onward").click()
    expect(page.get_by_role("heading", name="The next one")).to_be_visible()
    assert "Learn how markets move" in page.request.get(f"{lab.url}voila").text()
