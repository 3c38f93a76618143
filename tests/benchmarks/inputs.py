"""What `everything` times, made from a fresh seed in each run."""

import base64
import gc
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random

import cryptogames as cg
from cryptogames.course import hand_in
from cryptogames.course.questions import exit_ticket
from cryptogames.course.work import Response, Work
from tests.course.writing import START, write_lesson

rng = Random()
SCRATCH = tempfile.TemporaryDirectory(prefix="cryptogames-benchmark-")


def new_folder():
    return Path(tempfile.mkdtemp(dir=SCRATCH.name))


def timed(work, *arguments, **named):
    gc.collect()  # or it pays for the last job's garbage
    began = time.perf_counter()
    work(*arguments, **named)
    return time.perf_counter() - began


def word():
    return "".join(rng.choice("bcdfglmnprstv") + rng.choice("aeiou") for _ in range(3)).title()


def names(count):
    return [f"{word()} {word()}" for _ in range(count)]


def price_file(days):
    price, lines = 100.0, ["Datum;Kurs"]
    for back in range(days, 0, -1):
        price *= 1 + rng.gauss(0, 0.01)
        lines.append(f"{date(2025, 1, 1) - timedelta(back):%d.%m.%Y};" + f"{price:.2f} €".replace(".", ","))
    (path := new_folder() / "prices.csv").write_text("\n".join(lines), encoding="utf-8")
    return path


def hand_in_of(name):
    responses = {asked.id: Response(True, rng.choice(asked.keys), True) for asked in exit_ticket("Scams")}
    file = hand_in.foot(hand_in.HandIn("Scams", Work(name=name, responses=responses)))
    return {"name": f"{name}.txt", "data": base64.b64encode(file.encode()).decode()}


def deck_file(cards):
    lines = ["headline,btc,alt,mine"]
    for headline in names(cards):
        btc, alt = (rng.choice((-1, 1)) * rng.randint(1, 20) * 1000 for _ in range(2))
        lines.append(f"{headline},{btc},{alt},{rng.choice(['', '', 'both'])}")
    (path := new_folder() / "deck.csv").write_text("\n".join(lines), encoding="utf-8")
    return path


def long_game(moves):
    game = cg.new_game("moon", 6, rng.getrandbits(32), rounds=1000, target=10**12)
    while len(game.steps) < moves:
        game.play(game.to_move()[0], rng.choice(game.legal_moves(game.to_move()[0])[:3]))
    return game


def lesson_file(steps):
    """pegs.ipynb, alone in a folder: a text and a question by turns."""
    asks = [f'lesson.ask("Is {word()} a coin?", ["Yes", "No"], answer=0)' for _ in range(steps // 2)]
    cells = [cell for ask in asks for cell in (f"md:{' '.join(names(20))}", ask)]
    return write_lesson(new_folder(), "md:# Stablecoins", START, *cells)
