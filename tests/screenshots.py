"""Remake the pictures in docs/images from the running app: `python -m tests.screenshots`."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.browser.pages import Pages, chromium
from tests.browser.servers import App
from tests.browser.teaching import open_lesson, steps_of

IMAGES = Path(__file__).parent.parent / "docs" / "images"

# Bots play every seat for a while, so that each picture shows a game under way.
UNDER_WAY = """
from random import Random
from cryptogames.tables.saves import Seating
from cryptogames.ui.table import Table

fresh = cg.table("{name}", seed={seed}, timed=False)
game, bots, rng = fresh.game, cg.bots_for("{name}"), Random(1)
while len(game.steps) < {moves} or game.to_move()[0] != 0 or not ({until}):
    seat = game.to_move()[0]
    bot = bots[fresh.players[seat].bot or "{bot}"]
    game.play(seat, bot(game.view(seat), game.legal_moves(seat), rng))
Table(game, Seating(fresh.players, timed=False), 1, {{}}, "", {{}})
"""

GAMES = {
    "moon": {"seed": 5, "moves": 60, "bot": "diversified", "until": "game.card.btc"},
    "match": {"seed": 2, "moves": 6, "bot": "steady", "until": "True"},
    "bitconnect": {"seed": 4, "moves": 70, "bot": "careful", "until": "game.phase == 'turn'"},
    "bubble": {"seed": 2, "moves": 9, "bot": "trend_follower", "until": "True"},
    "offers": {"seed": 1, "moves": 2, "bot": "careful", "until": "True"},
}
PLAYED_BEFORE = f"localStorage['cryptogames first turns'] = JSON.stringify({[*GAMES]})"


def phone_row(app, page):
    """The opener, its ending and a turn of the full game, side by side."""
    row = Image.new("RGB", (3 * 372 - 12, 640), "white")

    def add(place):
        page.wait_for_timeout(600)
        page.wait_for_selector(".cg-moment", state="detached")
        row.paste(Image.open(BytesIO(page.screenshot())), (372 * place, 0))

    app.run(page, 'cg.table("moon", 1, 3, opener=True)')
    for card, move in enumerate(["buy", *["hold"] * 6, "sell", *["hold"] * 4]):
        page.get_by_text(f"{12 - card} card").wait_for()
        if card == 7:
            add(0)
        page.locator(f"[data-move={move}]").press("Enter")
    page.wait_for_selector(".cg-ending")
    add(1)
    app.run(page, UNDER_WAY.format(name="moon", **GAMES["moon"]))
    add(2)
    return row


def main():
    IMAGES.mkdir(exist_ok=True)
    with App(scratch_notebooks=True) as app, chromium() as browser, Pages(browser) as new_page:
        page = new_page(reduced_motion="reduce")
        page.add_init_script(PLAYED_BEFORE)
        page.goto(app.url)
        page.screenshot(path=IMAGES / "front.png")
        teacher, *phones = open_lesson(app, new_page, "volatility", ["Ana", "Ben", "Cy"])
        for stage in steps_of(teacher, phones):
            if "lower four times" in stage.inner_text():
                teacher.screenshot(path=IMAGES / "teaching.png")
                break
        for name, position in GAMES.items():
            app.run(page, UNDER_WAY.format(name=name, **position))
            if (resume := page.get_by_role("button", name="Resume")).count():
                resume.click()
            page.mouse.move(0, 0)
            page.wait_for_timeout(600)
            page.locator(".cg-table").screenshot(path=IMAGES / f"{name}.png")
        phone = new_page(width=360, height=640, reduced_motion="reduce")
        phone.add_init_script(PLAYED_BEFORE)
        phone_row(app, phone).save(IMAGES / "phone.png")


if __name__ == "__main__":
    main()
