"""The projector's page, and a report for each student. Each is one file that needs no server."""

import base64
import re
from html import escape
from pathlib import Path
from typing import Any, cast

import msgspec

from cryptogames.base import language, rich_display
from cryptogames.base.bundle import bundle
from cryptogames.base.paths import write_whole
from cryptogames.base.words import say, told, who
from cryptogames.catalog import replay, spec_for
from cryptogames.leagues.results import League, Row, Sample
from cryptogames.tables.dealer import LONGEST_NAME, OWN, Dealer, Loop, Player

MOST_FRAMES = 150
RESERVED = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # names that Windows gives to devices


def write_reports(league: League, folder: Path) -> None:
    write_whole(
        folder / "chart.html", _page(say("The bot league"), league.plot().html(), look="cg-projected")
    )
    taken: set[str] = set()
    for row in league.rows:
        if not row.benchmark:
            stem = re.sub(r"[^\w ()-]", "_", row.name).strip()
            while stem.casefold() in taken or RESERVED.fullmatch(stem):
                stem += "_"
            taken.add(stem.casefold())
            write_whole(folder / "students" / f"{stem}.html", _report(league, row))


def _report(league: League, row: Row) -> bytes:
    """It names no other student."""
    if row.place is None:
        body = rich_display.report(say("Your bot was left out of the league."), [told(row.problem)])
    else:
        headline = say(
            "Your bot came in at place {place} of {all}.", place=row.place, all=len(league.standings)
        )
        table = league.table([row, *(other for other in league.rows if other.benchmark)])
        body = rich_display.report(headline, filter(None, [told(row.problem), *league.guide()]), table)
    head = f'<h1>{escape(row.name)}</h1><div class="cg-panel">{body}</div>'
    if not (sample := league.samples.get(row.name)):
        return _page(row.name, head)
    heading = say("The game in which it failed") if sample.gravity else say("Its first game")
    table_here = f'<h2>{escape(heading)}</h2><div id="table"></div>'
    return _page(row.name, head + table_here, _frames(sample, row.name), spec_for(league.game).script)


def _frames(sample: Sample, name: str) -> list[dict[str, Any]]:
    """The table as the bot saw it before each of its moves, and at the end if it got there."""
    game, seat = replay(sample.record, 0), sample.seat
    players = [Player(name[:LONGEST_NAME] if it == seat else who(it), OWN) for it in game.seats]

    def frame(move: object) -> dict[str, Any]:
        dealer = Dealer(game, players, cast(Loop, None))  # never started, so it needs no clock
        screen = msgspec.structs.asdict(dealer.screen(seat, face_up=True))
        return {"state": screen | {"moves": (), "seats": [seat], "debrief": None}, "move": move}

    frames = []
    for step in sample.record.moves:
        if step.seat == seat:
            frames.append(frame(repr(step.move)))
            if sample.gravity and len(frames) == sample.asked:
                frames[-1] |= {"move": None}
                return frames[-MOST_FRAMES:]
        game.play(step.seat, step.move)
    last = frame(None)
    last["state"]["debrief"] = spec_for(game.name).end_screen(game, seat, [OWN] * game.players)
    return [*frames[:MOST_FRAMES], last]


def _page(title: str, body: str, frames: object = (), *renderer: str | Path, look: str = "") -> bytes:
    code = base64.b64encode(bundle("charts/figure.js", "league/page.js", *renderer).encode()).decode()
    phrases = language.phrases_in(msgspec.json.encode(frames))
    data = msgspec.json.encode([frames, phrases]).decode().replace("<", "\\u003c")
    return (
        f'<!doctype html><html lang="{language.catalog().tag}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f'<title>{escape(title)}</title></head><body><main class="cg-league {look}">{body}</main>'
        f'<script type="module">import {{ entries }} from "data:text/javascript;base64,{code}";'
        f"entries.showPage(...{data}, entries.game);</script></body></html>"
    ).encode()
