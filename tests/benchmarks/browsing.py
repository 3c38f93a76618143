"""The browser's rows of `everything`. Each is timed from the user's act until its result is painted."""

import asyncio
import base64
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from cryptogames.tables.dealer import Player
from cryptogames.tables.saves import Seating, Standing, write_save
from tests.benchmarks import rooms
from tests.benchmarks.inputs import hand_in_of, lesson_file, long_game, names, price_file, word
from tests.browser.classroom import press, teachers_link
from tests.browser.pages import Pages, chromium
from tests.browser.servers import PATIENCE, App
from tests.browser.teaching import NEXT, open_lesson, place, settle, wait_out_a_double_press

REAL_TIME = {"CRYPTOGAMES_SPEED": "1"}
SHOWN = """async ([selector, text]) => {
  const frame = () => new Promise(requestAnimationFrame);
  const hasText = (node) => node.textContent.includes(text);
  while (![...document.querySelectorAll(selector)].some(hasText)) await frame();
  await frame();
  await new Promise((painted) => setTimeout(painted));
}"""


def in_a_browser(measure, size):
    with chromium() as browser, Pages(browser) as new_page:
        return measure(new_page, size)


def until_shown(page, act, selector, text=""):
    """Seconds from the act until an element with this text is painted."""
    began = time.perf_counter()
    act()
    page.evaluate(SHOWN, [selector, text])
    return time.perf_counter() - began


def click(locator):
    """The act of pressing it, with no time spent on finding it."""
    element = locator.element_handle()
    return lambda: element.evaluate("element => element.click()")


def choose(locator, files):
    element = locator.element_handle()
    return lambda: element.set_input_files(files)


def file_of(name, data):
    return {"name": name, "mimeType": "text/plain", "buffer": data}


def office(new_page, students):
    with App(env=REAL_TIME) as app:
        page, everyone, found = new_page(height=720), names(students), {}
        page.goto(teachers_link(app))
        page.get_by_label("A new class’s name").fill("Period 3")
        press(page, "Add its class list")
        upload = choose(page.locator("input[type=file]"), file_of("class.csv", "\n".join(everyone).encode()))
        found["A class list is shown as understood"] = until_shown(page, upload, "button", "Keep this list")
        keep = click(page.get_by_role("button", name="Keep this list"))
        found["It is kept, and the class is listed"] = until_shown(page, keep, "a", "Print everyone’s codes")
        paper, address = (
            page.context.new_page(),
            page.get_by_text("Print everyone’s codes").get_attribute("href"),
        )
        found["The slips open"] = until_shown(paper, lambda: paper.goto(address), ".cr-slip")
        paper.close()
        press(page, "Results")
        files = [file_of(file["name"], base64.b64decode(file["data"])) for file in map(hand_in_of, everyone)]
        upload = choose(page.locator("input[type=file]"), files)
        found["Hand-ins become a report"] = until_shown(page, upload, "main", "missed it")
        new_page.close()
        return found


def projector(new_page, students):
    """The phones are sockets, on a thread of their own."""
    with App(env=REAL_TIME) as app, ThreadPoolExecutor(1) as thread:
        [page], loop = open_lesson(app, new_page, "volatility"), asyncio.new_event_loop()

        def on_phones(work):
            return asyncio.run_coroutine_threadsafe(work, loop).result(PATIENCE)

        async def take_part():
            for phone in phones:
                phone.take_part()
                await asyncio.sleep(0)

        thread.submit(loop.run_forever)
        try:
            code, times = page.locator(".cr-big-code").inner_text().replace(" ", ""), []
            phones = on_phones(rooms.phones_at(app, code, [f"S{number}" for number in range(students)]))
            while page.get_by_role("button", name=NEXT).count():
                act = click(page.get_by_role("button", name=NEXT))
                times.append(until_shown(page, act, f'.cr-stage .cr-slide:not([data-step="{place(page)}"])'))
                settle(page)
                page.wait_for_timeout(300)
                on_phones(take_part())
                wait_out_a_double_press(page)
        finally:
            loop.call_soon_threadsafe(loop.stop)
        new_page.close()
        return {
            "Next on the projector, the median in Volatility": median(times),
            "The slowest such Next": max(times),
        }


def own_lesson(new_page, steps):
    with App("--notebooks", lesson_file(steps).parent, env=REAL_TIME) as app:
        page, found = new_page(height=720), {}
        for visit in ("first", "next"):
            opening = until_shown(page, lambda: page.goto(f"{app.url}play/pegs"), ".course-question")
            found[f"A teacher’s lesson opens at /play, for the {visit} visitor"] = opening
        address = f"{teachers_link(app)}&edit=pegs"
        found["Copy and edit"] = until_shown(page, lambda: page.goto(address), ".ed-row")
        page.locator(".ed-row > button:first-child").last.click()
        field, typing, saving = page.get_by_label("Question", exact=True), [], []
        field.focus()
        for text in (word() for _ in range(9)):
            typing.append(
                until_shown(page, lambda text=text: page.keyboard.insert_text(text), ".ed-row", text)
            )
            saving.append(typing[-1] + until_shown(page, lambda: None, ".ed-phone", text))
        found["Typing shows in the editor’s outline"] = median(typing)
        found["It is saved, and in the preview"] = median(saving)
        with page.expect_download():
            began = time.perf_counter()
            press(page, "Download notebook")
        found["Download notebook"] = time.perf_counter() - began
        found["Teach it"] = until_shown(page, lambda: press(page, "Teach"), ".cr-big-code")
        new_page.close()
        return found


def table(new_page, moves):
    game = long_game(moves)
    save = write_save(game, Seating(tuple(map(Player, "ABCDEF")), False, None), Standing())
    found = {}
    with App(env=REAL_TIME) as app:
        for host, address in (("Voilà", "voila/render/moon.ipynb"), ("/play", "play/moon")):
            page = new_page(height=720)
            page.goto(app.url + address)
            upload = choose(page.locator(".cg-open"), file_of("moon.json", save))
            found[f"A saved game opens, in {host}"] = until_shown(page, upload, f'[data-step="{moves}"]')
            press(page, "Back to the game")
            times = []
            for step in range(moves + 1, moves + 10):
                page.wait_for_timeout(600)
                act = click(page.locator(".moon .cg-primary").first)
                times.append(until_shown(page, act, f'[data-step="{step}"]'))
            found[f"A move in it, in {host}"] = median(times)
        new_page.close()
        return found


def market_lab(new_page, days):
    with App(env=REAL_TIME) as app:
        page = app.open(new_page(height=720), "lab")
        page.locator(".cg-figure svg").first.wait_for()
        page.wait_for_timeout(3000)
        upload = choose(page.get_by_label("Or use your own price file"), price_file(days))
        found = {"The market lab draws a file": until_shown(page, upload, "figcaption", "prices went from")}
        new_page.close()
        return found
