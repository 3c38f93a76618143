"""The projector's page, and a report for each student. Each is one file that needs no server."""

from __future__ import annotations

import base64
import re
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import msgspec

from cryptogames.base import language, rich_display
from cryptogames.base.bundle import bundle
from cryptogames.base.words import say, who
from cryptogames.catalog import replay, spec_for
from cryptogames.leagues.stage import Sample
from cryptogames.tables.dealer import LONGEST_NAME, OWN, Dealer, Loop, Player

if TYPE_CHECKING:
    from cryptogames.charts.chart import Chart

MOST_FRAMES = 150
RESERVED = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # names that Windows gives to devices


def file_names(students: Iterable[str]) -> list[str]:
    """One for each, which any system accepts and tells from the others."""
    stems: dict[str, str] = {}
    for student in students:
        stem = re.sub(r"[^\w ()-]", "_", student).strip()
        while stem.casefold() in stems or RESERVED.fullmatch(stem):
            stem += "_"
        stems[stem.casefold()] = stem
    return [f"{stem}.html" for stem in stems.values()]


def chart_page(chart: Chart) -> bytes:
    return _page(say("The bot league"), chart.html(), look="cg-projected")


def student_page(name: str, result: rich_display.Html, sample: Sample | None) -> bytes:
    head = f'<h1>{escape(name)}</h1><div class="cg-panel">{result}</div>'
    if sample is None:
        return _page(name, head)
    heading = say("The game in which it failed") if sample.gravity else say("Its first game")
    table_here = f'<h2>{escape(heading)}</h2><div id="table"></div>'
    return _page(name, head + table_here, _frames(sample, name), spec_for(sample.record.game).script)


def _frames(sample: Sample, name: str) -> list[dict[str, Any]]:
    """The table as the bot saw it before each of its moves, and at the end if it got there."""
    game, seat = replay(sample.record, 0), sample.seat
    players = [Player(name[:LONGEST_NAME] if other == seat else who(other), OWN) for other in game.seats]

    def frame(move: object) -> dict[str, Any]:
        dealer = Dealer(game, players, cast(Loop, None))  # never started, so it needs no clock
        screen = msgspec.structs.asdict(dealer.screen(seat, face_up=True))
        return {"state": screen | {"moves": (), "seats": [seat], "debrief": None}, "move": move}

    frames: list[dict[str, Any]] = []
    first_shown = sample.asked - MOST_FRAMES if sample.gravity else 0
    asked = 0
    for step in sample.record.moves:
        if step.seat == seat:
            asked += 1
            if sample.gravity and asked == sample.asked:
                return [*frames, frame(None)]
            if first_shown < asked <= first_shown + MOST_FRAMES:
                frames.append(frame(repr(step.move)))
        game.play(step.seat, step.move)
    last = frame(None)
    last["state"]["debrief"] = spec_for(game.name).end_screen(game, seat, [OWN] * game.players)
    return [*frames, last]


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
