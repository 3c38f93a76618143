"""Every turn and ending fits a small phone and a Chromebook with no scrolling, alone and in a class."""

import json
import re

import pytest
from playwright.sync_api import expect

from cryptogames.base.paths import data_folder
from cryptogames.catalog import BUILT_IN, spec_for
from tests.browser.classroom import choose, join, open_room, press, teachers_link
from tests.games.moon.test_browser import press as press_and_wait

# Plays to the end with whatever buttons are on, looking at each screen first. Gives what did not fit.
PLAY_AND_LOOK = """async () => {
  const TURN = ".cg-ending, .cg-screen, .bu-live, .of-desk, .cg-match-stage, .cg-match-picker";
  const table = document.querySelector(".cg-table");
  const frame = () => new Promise(requestAnimationFrame);
  const faults = new Set();
  let [roll, looks] = [1, 0];
  for (let ended = false; !ended; ) {
    ended = Boolean(table.querySelector(".cg-ending .cg-finding, .cg-ending summary"));
    for (let frames = ended ? 6 : 2; frames; frames--) await frame();
    const start = table.querySelector(".cg-banner .cg-primary");
    if (start || table.querySelector(".cg-banner:not(.bc-arming)")) {
      start?.click();
      continue;
    }
    for (const part of table.querySelectorAll(TURN)) {
      looks++;
      const over = Math.round(part.getBoundingClientRect().bottom + scrollY - innerHeight);
      if (over > 0) faults.add(`${over} px too long: ${part.innerText.replace(/\\s+/g, " ")}`);
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.add("The page scrolls sideways");
    const on = [...table.querySelectorAll(".cg-board button:not([aria-disabled=true])")];
    roll = (roll * 48271) % 2147483647;
    const obvious = roll % 2 && on.find((button) => button.matches(".cg-primary"));
    if (table.dataset.over === "false") (obvious || on[(roll >> 4) % on.length])?.click();
  }
  const more = table.querySelector(".cg-ending details");
  more?.toggleAttribute("open");
  const [texts, range] = [document.createTreeWalker(table, NodeFilter.SHOW_TEXT), new Range()];
  while (texts.nextNode())
    for (const sum of texts.currentNode.data.matchAll(/\\$[\\d,]*\\d/g)) {
      range.setStart(texts.currentNode, sum.index);
      range.setEnd(texts.currentNode, sum.index + sum[0].length);
      if (range.getClientRects().length > 1) faults.add(`${sum[0]} is split over two lines`);
    }
  more?.toggleAttribute("open");
  return looks > 3 ? [...faults].slice(0, 4) : ["Too few screens were found"];
}"""

WIDE_TEXT = """.cg * {
  font-family: Verdana, "DejaVu Sans" !important; line-height: 1.5 !important;
  letter-spacing: 0.12em !important; word-spacing: 0.16em !important;
}"""

PHONE, SMALL_PHONE, CHROMEBOOK = (360, 640), (375, 553), (1366, 650)
# The tallest tables. The class's test has every game.
ALONE = [
    ("opener", '"moon", 1, opener=True', PHONE),
    ("moon", '"moon", 6, rounds=3, rules="realistic"', PHONE),
    ("moon", '"moon", 6, rounds=3, rules="realistic"', CHROMEBOOK),
    ("match", '"match", calling="name", exchange="decentralized", bell=4, speed=60', SMALL_PHONE),
    ("bitconnect", '"bitconnect"', PHONE),
    ("offers", '"offers", rounds=4, timed=False', PHONE),
]
SHORT = {
    "moon": {"way": "tables", "classic": "rounds 5"},
    "match": {"calling": "name", "order": "3", "size": "2"},  # on a slow machine, bots would take every card
}


def phone(new_page, size):
    return new_page(width=size[0], height=size[1], touch=True, reduced_motion="reduce")


@pytest.mark.parametrize(("notebook", "arguments", "size"), ALONE)
def test_a_game_alone(voila, new_page, assert_accessible, notebook, arguments, size):
    first = json.loads((data_folder("notebooks") / f"{notebook}.ipynb").read_bytes())["cells"][0]
    above = ["md:" + "".join(first["source"])] if first["cell_type"] == "markdown" else []
    page = voila.run(phone(new_page, size), *above, f"cg.table({arguments}, seed=2)")
    assert page.evaluate(PLAY_AND_LOOK) == []
    assert_accessible(page)
    page.locator(".cg-onward, .moon-onward button").click()
    expect(page.locator(".cg-table")).to_have_attribute("data-over", "false")
    if notebook == "opener":
        page.add_style_tag(content=WIDE_TEXT)
        for _ in range(11):
            press_and_wait(page, '[data-move="hold"]')
            expect(page.locator(".moon-choices")).to_be_in_viewport(ratio=0.99)


def test_every_game_in_a_class(start_app, new_page):
    app, teacher = start_app(), new_page()
    teacher.goto(teachers_link(app))
    code = open_room(teacher, "moon")
    student = join(phone(new_page, PHONE), app.url, code, "Ana")
    laptop = join(phone(new_page, CHROMEBOOK), app.url, code, "Ben")
    for name in BUILT_IN:
        width, height = SMALL_PHONE if name == "match" else PHONE
        student.set_viewport_size({"width": width, "height": height})
        press(teacher, re.compile("Change game|Another game"))
        choose(teacher, name, **SHORT.get(name, {}))
        press(teacher, "Start")
        if spec_for(name).wait_for_start:
            press(teacher, "Go")
        for page in (student, laptop):
            page.wait_for_selector(f".cg-table[data-game={name}][data-over=false] .cg-board")
        laptop.evaluate(f"() => {{ window.faults = ({PLAY_AND_LOOK})(); }}")
        assert student.evaluate(PLAY_AND_LOOK) == [], name
        assert laptop.evaluate("window.faults") == [], name
        expect(teacher.locator(".cr-spread").first).to_be_visible(timeout=60_000)
        student.get_by_role("button", name=re.compile("Help|How to play")).click()
        expect(student.locator(".cg-help")).not_to_contain_text("New game")
        press(student, "Got it")


def test_save_and_open_are_in_a_menu(voila, new_page, assert_accessible):
    page = voila.run(phone(new_page, PHONE), 'cg.table("moon")')
    save, menu = (page.get_by_role("button", name=name) for name in ("Save", "Menu"))
    expect(save).to_have_count(0)
    menu.tap()
    assert_accessible(page)
    with page.expect_download() as saving:
        save.tap()
    assert json.loads(saving.value.path().read_bytes())["game"] == "moon"
    expect(save).to_have_count(0)
    expect(menu).to_be_focused()
    menu.press("Enter")
    with page.expect_file_chooser():
        page.get_by_role("button", name="Open", exact=True).tap()
