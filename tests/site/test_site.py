"""One site, with few settings for its charts, visited under a prefix from a plain file server."""

import gzip
import lzma
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import msgspec
import openpyxl
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

import cryptogames as cg
from cryptogames.base.paths import data_folder
from cryptogames.catalog import spec_for
from cryptogames.cli import main
from cryptogames.course.questions import exit_ticket
from cryptogames.games.moon.options import opener_deck
from cryptogames.market import download, store
from cryptogames.site import runtime
from cryptogames.site.build import _public_prices
from cryptogames.tables.saves import read_save
from tests.browser.servers import write_notebook
from tests.browser.site import file_server
from tests.course.test_browser import cards, play, predict, reveal
from tests.course.writing import START, write_lesson
from tests.site.prices import daily
from tests.support import finish

OURS = "opener moon scams bubbles guide-scams build-a-bot lab paper classroom".split()  # noqa: SIM905
TABLES = [
    '"moon", rounds=3',
    '"match", order=3',
    '"bitconnect"',
    '"offers", rounds=2, timed=False',
    '"ponzi", timed=False',
    '"pump"',
    '"bubble", timed=False',
    '"nim"',
]
OWN_LESSON = [
    "md:# Pegs\nRead [the scams](scams.ipynb) and [my draft](draft.ipynb).\n## Guess (5 min)",
    ("md:A NOTE for me", "notes"),
    ("md:A CLASS alone", "class-only"),
    START + 'lesson.ask("What holds a peg?", ["Reserves", "Hope"], answer=0, why="Money does.")',
    'lesson.chart(lessons.seesaw, swing=Slider("Swing", 0.1, 0.2, step=0.1, text="{:.0%}"))',
    "lesson.chart(lambda: lessons.seesaw(0.5))",
    "lesson.hidden_market()\nlesson.run_a_ponzi()\nlesson.meet_the_coins(4)",
    'lesson.play("offers", "Open them", rounds=1, timed=False)\nlesson.reveal("spot-the-scam")',
    'import cryptogames as cg\ncg.table("offers")',
    "lesson.answers()",
]

LATE_IMPORT = """from nim import Nim


class Late(Nim):
    name = "late"

    def apply(self, seat, move):
        import json.tool, wave

        super().apply(seat, move)
"""

# Keeps the latest state and save that the worker sent for each table.
LISTEN = """window.told = {};
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      const { id, set, keep } = typeof data === "string" ? JSON.parse(data) : {};
      if (set || keep) Object.assign((told[id] ??= {}), set, keep && { keep });
    });
  }
};"""
NO_STORAGE_IN_FRAMES = """if (window.top !== window)
  for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });"""
PLAY = """async (table) => {
  for (let roll = 1; table.dataset.over !== "true"; roll = (roll * 48271) % 2147483647) {
    table.scrollIntoView();
    const on = [...table.querySelectorAll(".cg-board button:not([aria-disabled=true])")];
    const obvious = roll % 4 && on.find((button) => button.matches(".cg-primary"));
    (table.querySelector(".cg-banner .cg-primary") || obvious || on[(roll >> 4) % on.length])?.click();
    await new Promise((rested) => setTimeout(rested, 30));
  }
}"""


def run(*arguments):
    return CliRunner().invoke(main, ["site", *map(str, arguments)])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("needs Node.js, with npm")
    root = tmp_path_factory.mktemp("site")
    for folder in ("notebooks", "games"):
        (root / folder).mkdir()
    for name in OURS:
        shutil.copy(data_folder("notebooks") / f"{name}.ipynb", root / "notebooks")
    shutil.copy(Path(__file__).parents[1] / "usercode" / "nim.py", root / "games")
    (root / "games" / "late.py").write_text(LATE_IMPORT, encoding="utf-8")
    write_lesson(root / "notebooks", *OWN_LESSON)
    write_lesson(root / "notebooks", "md:A DRAFT", name="draft")
    cells = [f"cg.table({arguments}, seed=2)" for arguments in TABLES]
    tables = write_notebook(root / "notebooks", cells, {"section": "game"})
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"HOME": root / "home", "SPEED": 50, "GAMES": root / "games"}.items():
            patch.setenv(f"CRYPTOGAMES_{name}", str(value))
        patch.setattr("cryptogames.catalog._problems", None)
        patch.setattr("cryptogames.catalog._registered", {})
        patch.setattr("cryptogames.site.charts.MOST_SETTINGS", 2)
        patch.setattr("cryptogames.paper.printable", lambda: ["pump"])
        store.save("BTC", daily("Bitcoin", download.CREDIT), "downloaded")
        store.save("MINE", daily("PRIVATE prices", "a PRIVATE file"))
        built = run(root / "www" / "class" / "7b", "--notebooks", root / "notebooks")
        assert built.exit_code == 0, built.output
        with file_server(root / "www") as server:
            server.url += "class/7b/"
            server.folder, server.said, server.tables = root / "www" / "class" / "7b", built.output, tables
            yield server


def tool(page, name):
    if page.locator(".cg-menu-button").count():
        page.locator(".cg-menu-button").click()
    page.get_by_role("button", name=name, exact=True).click()


def saved(page):
    with page.expect_download() as file:
        tool(page, "Save")
    return Path(file.value.path()).read_bytes()


def test_every_link_leads_to_a_file_and_large_files_have_their_hash(site):
    pages = {path.name: path.read_text(encoding="utf-8") for path in site.folder.glob("*.html")}
    assert {f"{name}.html" for name in (*OURS, "index", "pegs", "offers", "nim")} <= pages.keys()
    for name, html in pages.items():
        links = re.findall(r' (?:href|src)="(?!https://|#|\?)([^"#]+)', html) + re.findall(
            r'"(files/[^"]+)', html
        )
        assert [link for link in links if not (site.folder / unquote(link)).is_file()] == [], name
    assert all(re.search(r"\.[0-9a-f]{12}\.", path.name) for path in (site.folder / "files").iterdir())
    assert "run.py --lan" in pages["classroom.html"] and "needs the app" in pages["lab.html"]
    assert 'href="scams.html"' in pages["pegs.html"] and "cells 9." in site.said
    assert [path.read_bytes()[:4] for path in site.folder.glob("files/pump-*.pdf")] == [b"%PDF"] * 8
    (notebook,) = re.findall(r'href="(files/[^"]+\.ipynb)"', pages["build-a-bot.html"])
    assert "my_bot" in (site.folder / notebook).read_text(encoding="utf-8")


def test_downloaded_prices_go_in_with_their_credit_and_nothing_private_does(site):
    files = [path for path in site.folder.rglob("*.*") if not re.match("python|stdlib|readers", path.name)]
    packed = [
        gzip.decompress(path.read_bytes()) if path.suffix == ".bin" else path.read_bytes() for path in files
    ]
    everything = b"".join(lzma.decompress(data) if data.startswith(b"\xfd7zXZ") else data for data in packed)
    assert b"BTC.downloaded.json" in everything and "stay out: MINE" in site.said
    assert not re.search(rb"PRIVATE prices|a PRIVATE file|A NOTE for|A CLASS alone|A DRAFT", everything)
    assert download.CREDIT in (site.folder / "moon.html").read_text(encoding="utf-8")


def test_added_prices_go_in_when_asked_for_and_the_data_folder_is_as_it_was():
    store.save("MINE", daily("Mine", "a file"))
    for asked, found in ((True, ["MINE"]), (False, [])):
        with _public_prices(asked, print):
            assert [entry.ticker for entry in store.entries()] == found
        assert len(store.entries()) == 1


def test_every_game_ends_as_it_does_in_cpython(site, page, monkeypatch):
    monkeypatch.setattr("cryptogames.games.moon.luck.find_spec", lambda name: None)
    page.add_init_script(LISTEN)
    site.sent.clear()
    page.goto(f"{site.url}{site.tables}.html")
    expect(page.locator(".cg-table")).to_have_count(len(TABLES), timeout=120_000)
    for number, table in enumerate(page.locator(".cg-table").all()):
        table.evaluate(PLAY, timeout=120_000)
        game, seating, _ = read_save(page.evaluate(f"told[{number}].keep").encode())
        ending = spec_for(game.name).end_screen(game, 0, [player.bot for player in seating.players])
        if ending:
            page.wait_for_function(f"JSON.parse(told[{number}].state).debrief", timeout=120_000)
        state = page.evaluate(f"told[{number}].state")
        rounded = msgspec.json.Decoder(float_hook=lambda text: float(f"{float(text):.10g}")).decode
        here = {"view": game.view(0), "winners": game.winners(), "debrief": ending}
        if game.name == "nim":  # its dealer adds the log
            here["view"] |= {"log": game.log(0)}
        assert game.seed == 2 and not game.to_move()
        assert {name: rounded(state)[name] for name in here} == rounded(msgspec.json.encode(here)), game.name
    assert [path for path, _ in site.sent if "later" in path] == []


def test_a_first_visit_is_small_and_a_shared_game_survives_a_refresh(site, new_page, assert_accessible):
    teacher, student = new_page(), new_page(width=360, height=640)
    site.sent.clear()
    teacher.goto(f"{site.url}moon.html")
    teacher.locator('[data-trade="buy BTC"]').click(timeout=120_000)
    expect(teacher.locator(".cg-table")).to_have_attribute("data-step", "1")
    assert sum(size for _, size in site.sent) < 6_000_000
    tool(teacher, "Share this game")
    link = teacher.get_by_role("textbox", name="Link").input_value()
    expect(teacher.get_by_role("img", name="QR code")).to_be_visible()
    assert_accessible(teacher)
    dealt = read_save(saved(teacher))[0]

    student.goto(link)
    student.locator('[data-trade="buy ALT"]').click(timeout=120_000)
    expect(student.locator(".cg-table")).to_have_attribute("data-step", "1")
    student.context.new_cdp_session(student).send("Network.clearBrowserCache")
    site.sent.clear()
    student.reload()
    expect(student.locator(".cg-table")).to_have_attribute("data-step", "1", timeout=120_000)
    assert [path for path, _ in site.sent if path.endswith(".bin")] == []
    played = read_save(saved(student))[0]
    assert (played.seed, played.options, played.steps[0].move.coin) == (dealt.seed, dealt.options, "ALT")

    student.goto(link[:-30])
    expect(student.locator(".cg-fault")).to_contain_text("damaged or cut short", timeout=120_000)


def test_it_opens_the_apps_saves_and_a_teachers_own_files(site, page, tmp_path):
    game = finish(cg.new_game("moon", 2, 5, rounds=3), ["miner", "holder"], moves=6)
    (tmp_path / "save.json").write_bytes(msgspec.json.encode(game.record()))
    book = openpyxl.Workbook()
    for row in [("headline", "btc"), ("Café takes coins", 5000), ("A hack", -5000)]:
        book.active.append(row)
    book.save(tmp_path / "deck.xlsx")
    months = {"enero": 31, "febrero": 28, "marzo": 31}
    rows = [f"{day} {month} 2021;{day + 100},5" for month in months for day in range(1, months[month] + 1)]
    (tmp_path / "año.csv").write_text("\n".join(["Fecha;Cierre", *rows]), encoding="cp1252")

    page.goto(f"{site.url}moon.html")
    page.locator(".cg-open").set_input_files(tmp_path / "save.json", timeout=120_000)
    expect(page.locator(".cg-stepper")).to_contain_text("Move 6 of 6")
    assert read_save(saved(page))[0].view(0) == game.view(0)

    def deal(choices, files):
        tool(page, "New game")
        for name, value in choices.items():
            page.select_option(f"select[name={name}]", value)
        for field, name in zip(page.locator("form input[type=file]").all(), files, strict=True):
            field.set_input_files(tmp_path / name)
        page.get_by_role("button", name="Deal", exact=True).click()
        page.wait_for_selector(".cg-board, .cg-new-game .cg-problem", timeout=120_000)
        assert page.locator(".cg-problem").all_inner_texts() == []
        return read_save(saved(page))[0].deck

    assert deal({"deck": "file"}, ["deck.xlsx"]) == cg.read_deck(tmp_path / "deck.xlsx")
    assert (
        deal({"deck": "history", "btc": "file", "alt": "file"}, ["año.csv"] * 2).history.dates[0]
        == "2021-01-01"
    )


def test_a_module_that_was_left_out_is_fetched_when_it_is_imported(site, page):
    site.sent.clear()
    page.goto(f"{site.url}late.html")
    page.locator(".cg-table").evaluate(PLAY, timeout=120_000)
    assert len([path for path, _ in site.sent if "later" in path]) == 1


def test_a_lesson_shows_at_once_and_says_so_when_python_cannot_come(site, new_page, assert_accessible):
    page = new_page(width=360, height=640)
    new_page.allow("net::ERR_FAILED")
    page.context.route("**/*.bin", lambda route: route.abort())
    site.sent.clear()
    page.goto(f"{site.url}scams.html")
    page.get_by_role("radio").first.check()
    expect(page.get_by_text("could not be loaded")).to_be_visible()
    assert sum(size for _, size in site.sent) < 300_000
    assert_accessible(page)
    page.reload()
    expect(page.get_by_role("radio").first).to_be_checked()
    ticket = page.locator(".course-exit")
    for question in (questions := exit_ticket("Scams")):
        ticket.get_by_role("radio", name=question.choices[question.answer], exact=True).check()
    ticket.get_by_role("button", name="Check my answers").click()
    expect(ticket).to_contain_text(f"You got {len(questions)} of {len(questions)}")
    expect(ticket).to_contain_text(questions[0].explanation)

    page.context.unroute("**/*.bin")
    page.reload()
    page.wait_for_function("localStorage.getItem('cryptogames lesson Scams')", timeout=120_000)
    page.context.route("**/worker.*.js", lambda route: route.abort())
    page.reload()
    expect(ticket).to_contain_text(f"You got {len(questions)} of {len(questions)}")
    expect(page.get_by_role("radio").first).to_be_checked()


def test_a_second_market_follows_its_own_readers_first_through_a_refresh(site, page):
    page.goto(f"{site.url}bubbles.html")
    predict(page, "bubble-peak")
    expect(page.get_by_text("Saved.")).to_be_visible(timeout=120_000)
    play(page, "Open the market", "[data-move=sit_out]", start=True)
    peak = re.search(r"peaked at (\$[\d,]+\d)", reveal(page, "bubble-peak").text_content())[1]
    page.reload()
    predict(page, "second-market")
    expect(page.get_by_text("Saved.")).to_be_visible(timeout=120_000)
    play(page, "Open the second market", "[data-move=sit_out]", start=True)
    expect(reveal(page, "second-market")).to_contain_text(f"The first peaked at {peak}")

    page.get_by_role("button", name="Hand over").first.click()
    page.get_by_role("button", name="Start as someone new").click()
    predict(page, "second-market")
    play(page, "Open the second market", "[data-move=sit_out]", start=True)
    cards(page, "second-market").last.get_by_role("button", name="Go on without playing").click()
    expect(cards(page, "second-market").last).to_contain_text("No finished game yet")


def test_a_game_is_offered_again_after_its_tab_is_closed(site, page):
    page.goto(f"{site.url}moon.html")
    page.locator('[data-trade="buy BTC"]').click(timeout=120_000)
    expect(page.locator(".cg-table")).to_have_attribute("data-step", "1")
    before, later = saved(page), page.context.new_page()
    page.close()
    later.goto(f"{site.url}moon.html")
    later.get_by_role("button", name="Carry on").click(timeout=120_000)
    expect(later.locator(".cg-table")).to_have_attribute("data-step", "1")
    assert read_save(saved(later))[0].view(0) == read_save(before)[0].view(0)


def test_a_frame_that_blocks_storage_and_downloads_says_so_and_offers_ways_out(site, new_page):
    page = new_page(width=360, height=640)
    new_page.allow("sandboxed")
    page.context.add_init_script(NO_STORAGE_IN_FRAMES)
    page.goto(f"{site.url}licences.txt")
    sandbox = "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox"
    page.set_content(f'<iframe sandbox="{sandbox}" src="{site.url}pegs.html" width=340 height=620></iframe>')
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("alert").filter(has_text="A reload would lose your answers")).to_be_visible()
    frame.get_by_label("Reserves").check()
    frame.get_by_label("Your name").fill("Ana")
    frame.get_by_role("button", name="Hand in").click(timeout=120_000)
    expect(frame.get_by_label("Copy your answers")).to_have_value(re.compile("My answer: Reserves"))
    expect(frame.get_by_text("Answers stay in this browser")).to_have_count(0)
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in its own tab").click()
    expect(opened.value.get_by_label("Reserves")).to_be_visible()
    expect(opened.value.get_by_text("A reload would lose")).to_have_count(0)


def test_each_step_of_a_teachers_own_lesson_works(site, page):
    page.goto(f"{site.url}pegs.html")
    page.get_by_label("Reserves").check()
    page.get_by_role("button", name="Check my answer").click()
    expect(page.get_by_text("Money does.")).to_be_visible(timeout=120_000)
    page.locator(".site-card").nth(1).scroll_into_view_if_needed()
    page.get_by_role("slider", name="Swing").fill("1")
    expect(page.locator(".course-title").first).to_contain_text("20%")
    page.locator(".course-market").scroll_into_view_if_needed()
    expect(page.locator(".course-title").nth(1)).to_contain_text("50%")
    page.get_by_role("button", name="Sell it all").click(timeout=120_000)
    expect(page.get_by_role("button", name="Buy back in")).to_be_visible()
    page.get_by_role("button", name="Open the books").click()
    books = page.locator(".pz-sliders .cg-chart").first
    before = books.inner_html()
    page.locator(".pz-sliders input[type=range]").first.press("End")
    page.wait_for_function("([chart, old]) => chart.innerHTML !== old", arg=[books.element_handle(), before])
    page.get_by_role("button", name="Name 4 logos").click()
    expect(page.get_by_text("Which coin is this?")).to_be_visible()
    page.get_by_role("button", name="Open them").click()
    page.locator(".cg-table").evaluate(PLAY)
    page.get_by_role("radio").last.check()
    page.get_by_role("button", name="Show the result").click()
    expect(page.locator(".course-result")).to_contain_text("False alarms")

    kept = "Object.keys(localStorage).filter((key) => key.startsWith('cryptogames table')).length"
    assert page.evaluate(kept) == 1
    page.get_by_role("button", name="Start afresh").click()
    page.get_by_role("button", name="Erase").click()
    assert page.evaluate(kept) == 0


def test_the_front_page_opens_with_a_game_that_fits_a_phone_and_keeps_a_tap_for_python(
    site, new_page, assert_accessible
):
    page, held = new_page(width=360, height=640), []
    page.add_init_script(LISTEN)
    page.context.route("**/python.*.bin", lambda route: held.append(route))
    site.sent.clear()
    page.goto(site.url)
    expect(page.locator('[data-move="hold"]')).to_be_in_viewport(ratio=1)
    page.locator('[data-move="buy"]').click()
    expect(page.get_by_text("11 cards to go")).to_be_visible()
    first_card = page.locator(".moon-opener").inner_text()
    for _ in range(2):
        page.locator('[data-move="hold"]').click(delay=300)
    expect(page.get_by_text("Your move is kept")).to_be_visible()
    assert_accessible(page)
    with page.context.expect_event("request", lambda request: "/python." in request.url):
        page.reload()
    expect(page.get_by_text("Your move is kept")).to_be_visible()
    assert page.locator(".moon-opener").inner_text() == first_card
    held[-1].continue_()
    expect(page.locator(".cg-table")).to_have_attribute("data-step", "4", timeout=120_000)
    game = read_save(page.evaluate("told[0].keep").encode())[0]
    assert [step.move.kind for step in game.steps] == ["buy", "ready", "draw", "draw"]
    drawn = game.view(0).points[1]
    assert drawn.headline in first_card and f"${drawn.btc:,}" in first_card
    page.locator(".cg-table").evaluate(PLAY)
    assert [path for path, _ in site.sent if "later" in path] == []
    expect(page.get_by_role("link", name="Play the full game")).to_have_attribute("href", "moon.html")


def test_the_first_card_is_in_the_pages_language_before_python_has_come(site, new_page):
    page = new_page(locale="es-MX")
    page.context.route("**/python.*.bin", lambda route: None)
    page.goto(f"{site.url}index.es.html")
    page.locator('[data-move="hold"]').click()
    expect(page.locator(".cg-table")).to_have_attribute("data-step", "2")
    assert not [card for card in opener_deck().cards if card.headline in page.inner_text(".cg-table")]


def test_a_spanish_browser_gets_the_spanish_site_until_the_switch_is_used(site, new_page):
    page, before = new_page(width=360, height=640, locale="es-MX"), len(site.sent)
    page.goto(f"{site.url}scams.html")
    expect(page.locator("html")).to_have_attribute("lang", "es-419")
    expect(page.locator(".course-question").first).to_contain_text("¿")
    page.goto(f"{site.url}moon.html")
    table = page.locator(".cg-table")
    table.locator(".cg-board .cg-primary").click(timeout=120_000)
    expect(table).to_contain_text("Ronda")
    assert any("language-es" in path for path, _ in site.sent[before:])
    assert sum(dict(site.sent[before:]).values()) < 6_500_000, "even with a lesson before it"
    page.get_by_role("link", name="English").click()
    expect(table).to_contain_text("Round", timeout=120_000)
    assert int(table.get_attribute("data-step")) > 0, "the same game goes on"
    page.goto(site.url)
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_the_build_says_what_is_missing_or_wrong_and_writes_nothing(site, tmp_path, monkeypatch, home):
    shutil.copytree(site.folder.parents[2] / "home" / "site", home / "site")
    monkeypatch.setenv("PATH", "")
    (tmp_path / "notebooks").mkdir()
    assert "no lesson or game" in run(tmp_path / "www", "--notebooks", tmp_path / "notebooks").output

    (home / "site" / runtime.PYODIDE).write_bytes(b"cut short")
    assert "needs Node.js 18 or later" in run(tmp_path / "www").output
    monkeypatch.setattr(runtime, "_download", lambda names, folder: (folder / names[0]).write_bytes(b"other"))
    assert "not the file that this version pins" in run(tmp_path / "www").output
    assert not (tmp_path / "www").exists()
