"""Pages under stand-ins for browsers' translators, which here put text into capitals."""

from playwright.sync_api import expect

from cryptogames.base.bundle import bundle
from tests.browser.classroom import KEEP_PLAYING, join, open_room, press, teachers_link

WAYS = {
    "font elements": """(node, text) => {
      const font = document.createElement("font");
      font.appendChild(document.createElement("font")).append(text);
      node.replaceWith(font);
    }""",
    "new text nodes": "(node, text) => node.replaceWith(text)",
    "in place": "(node, text) => (node.data = text)",
    "joined sentences": """(node, text) => {
      const before = node.previousSibling;
      if (before instanceof Text) [before.data, text] = ["", before.data + text];
      node.data = text;
    }""",
}
TRANSLATE = """(rewrite) => {
  const translate = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes) {
      const text = node.data.toUpperCase();
      const spared = node.parentElement.closest("[translate=no], style, svg");
      if (text !== node.data && !spared) rewrite(node, text);
    }
  };
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(translate).observe(document.body, changes);
  translate();
}"""


def translate(page, way="font elements"):
    page.evaluate(f"() => ({TRANSLATE})({WAYS[way]})")


def test_translated_text_stays_until_it_changes_and_is_never_doubled(page):
    for way in WAYS:
        page.goto("about:blank")
        page.add_script_tag(type="module", content=bundle("kit/dom.js") + "Object.assign(window, entries);")
        page.wait_for_function("'patch' in window")
        draw = """([cards, more]) => {
          patch(document.body, h("p", {}, "You hold ", cards, h("b", {}, " now"), more && " and more"));
          return document.body.textContent;
        }"""
        page.evaluate(draw, ["one card", True])
        translate(page, way)
        assert page.evaluate(draw, ["one card", True]) == "YOU HOLD ONE CARD NOW AND MORE", way
        page.evaluate(draw, ["two cards", False])
        assert page.text_content("body") == "YOU HOLD TWO CARDS NOW", way


def test_a_translated_class_stays_playable_and_current_and_keeps_its_names(start_app, new_page):
    app, teacher = start_app(), new_page()
    teacher.goto(teachers_link(app))
    code = open_room(teacher, "moon", classic="rounds 5")
    student = join(new_page(width=360), app.url, code, "Rose")
    press(teacher, "Start")
    for page in (teacher, student):
        translate(page)
        expect(page.locator("[translate=no]", has_text=f"{code[:3]} {code[3:]}").first).to_be_visible()
    expect(student.locator(".moon-purse")).to_have_text("CASH $50,000")
    student.locator('[data-trade="buy BTC"]').click()
    expect(student.locator(".moon-purse")).to_have_text("CASH $30,000")
    expect(student.locator(".moon-quote").first).to_have_text("BITCOIN$20,0001 COIN · 0 RIGS")
    expect(student.locator(".cr-who .cr-name, .moon-name")).to_have_text(["Rose", "Rose"])
    student.evaluate(KEEP_PLAYING)
    expect(student.locator(".cg-ending")).to_contain_text("AFTER 5 ROUNDS", timeout=60_000)
    expect(teacher.locator(".cr-debrief-panels")).to_contain_text("TALK ABOUT IT", timeout=60_000)
