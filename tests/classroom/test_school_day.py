"""A class of every game, through a disorderly lesson. Each figure is then worked out again from moves.csv.

Only the deal is taken from elsewhere: the seed and options of each table's saved game.
"""

import io
import json
import zipfile
from collections import Counter
from itertools import groupby
from random import Random, SystemRandom
from statistics import median

import pytest

import cryptogames as cg
from cryptogames.catalog import BUILT_IN
from cryptogames.classroom import limits
from cryptogames.games.bitconnect.cards import portfolios
from cryptogames.games.offers.rules import POINTS, outcome_of

EVENTS = 70
WAYS = {
    **{game: {"game": game, "size": 3} for game in BUILT_IN},
    "moon": {"size": 3, "answers": {"classic": "rounds 5"}},
    "market": {"market": True, "answers": {"classic": "rounds 5"}},
    "match": {"game": "match", "size": 3, "answers": {"order": "4"}},
    "turns": {"game": "match", "size": 3, "answers": {"order": "3", "pace": "untimed"}},
    "offers": {"game": "offers", "size": 3, "answers": {"rounds": "5"}},
}


def live_through(school, rng, plan):
    """Returns the teacher, once the game has ended."""
    teacher, *students = school.open(names=["S1", "S2", "S3", "S4"], patience=30, **plan)
    for event in range(EVENTS):
        room = teacher.state["room"]
        if room["phase"] == "ended":
            return teacher
        here = [student for student in students if student.connection.open]
        someone = rng.choice(room["students"])["id"]
        weights = {"play": 26, "join": 2, "leave": 2, "return": 2, "remove": 1, "move": 2, "pause": 1}
        weights |= {"restart": 1, "wait": 1}
        match rng.choices([*weights], [*weights.values()])[0]:
            case "play":
                for student in here:
                    if student.can_move:
                        student.play(**rng.choice(student.screen["moves"][:6]))
                school.wait(1)
            case "join":
                students.append(school.join(f"Late {event}"))
                teacher.do("latecomers")
            case "leave" if here:
                rng.choice(here).leave()
            case "return":
                names = {student["name"] for student in room["students"]}
                students = [it.come_back() for it in students if it.state["name"] in names]
            case "remove" if len(room["students"]) > 2:
                teacher.do("remove", students=[someone])
            case "move":
                teacher.say("place", student=someone, table=rng.choice([1, 2, 3, None]))
            case "pause":
                teacher.do("pause", paused=True)
                school.wait(100)
                teacher.do("pause", paused=False)
            case "restart":
                school.restart()
                students = [it.come_back() if it in here else it for it in students]
                teacher = school.teacher(school.code)
                teacher.do("pause", paused=False)
            case "wait":
                school.wait(rng.choice([limits.DEFAULT_AFTER, limits.COVERED_AFTER]) + 1)
        school.wait(0.5)
    teacher.say("end")
    return teacher


def position(game, seat):
    """A seat's own columns, in a game where it has a position."""
    match game.name:
        case "moon":
            return {
                "score": game.wealth()[seat],
                "cash_yardstick": game.just_cash(seat)[-1],
                "buy_and_hold": game.buy_and_hold(seat)[-1],
                "rounds": game.round,
            }
        case "match":
            return {"score": game.held(seat)}
        case "bitconnect":
            worth = portfolios(game.hands, game.valuation)[seat].total
            return {"score": worth, "held_bitconnect": "bitconnect" in game.hands[seat]}
        case "ponzi":
            paid, taken = game.accounts[seat].paid_in, game.accounts[seat].taken_out
        case "pump":
            paid, taken = game.traders[seat].spent / 100, game.traders[seat].received / 100
        case _:
            return {}
    return {"score": taken - paid, "paid_in": paid, "taken_out": taken}


def recompute(saved, moves, counts, stays):
    """Replay one table. Add to each student's counts, and list each of their stays in a seat."""
    game, chosen_for, present, marks = cg.replay(saved, moves=0), set(), {}, {}

    def close(seat):
        if stay := present.pop(seat, None):
            stay |= {"finished": not game.to_move(), "won": seat in game.winners(), **position(game, seat)}

    for row in moves:
        move, student = game.read_move(row["move"]), row["student"]
        if row["seat"] is None:
            game.play(None, move)
            continue
        seat, own, mine = row["seat"] - 1, row["by"] == "student", counts.setdefault(student, Counter())
        assert (row["by"] == "bot") <= (student is None), "no bot moves in a student's name"
        assert row["by"] != "default" or game.name == "match" or move == game.default_move(seat)
        if present.get(seat, {}).get("student") != student:
            close(seat)
            if student:
                present[seat] = {"student": student, "table": row["table"], "seat": row["seat"], "own": 0}
                present[seat]["inherited"] = seat in chosen_for
                stays.append(present[seat])
        if row["by"] != "default" and (game.name == "match" or move != game.default_move(seat)):
            chosen_for.add(seat)
        mine["own_moves" if own else "moves_made_for_them"] += 1
        if own and student:
            present[seat]["own"] += 1
        if game.name == "offers":
            if move.kind in ("mark", "unmark"):
                marks[seat, game.round, move.phrase] = move.kind == "mark" and present.get(seat)
            elif move.kind == "pass":
                mine["no_answer"] += 1
            elif move.kind == "judge":
                mine[outcome := outcome_of(move.verdict, game.offer.verdict)] += 1
                mine["score"] += POINTS[outcome] + sum(
                    1 if phrase.flag else -1
                    for place, phrase in enumerate(game.offer.phrases)
                    if student and marks.get((seat, game.round, place)) is present[seat]
                )
        game.play(seat, move)
        if game.name == "match":
            assert row["by"] != "default" or not game.last.right
            mine["right_calls" if game.last.right else "wrong_calls"] += own
    for seat in game.seats:
        close(seat)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("way", WAYS)
def test_every_figure_follows_from_the_moves(school, monkeypatch, tmp_path, caplog, way, seed):
    rng, deals = Random(f"{way} {seed}"), Random(seed)
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda self, bits: deals.getrandbits(bits))
    monkeypatch.setattr("secrets.randbits", lambda bits: seed)
    debrief = live_through(school, rng, WAYS[way]).room["debrief"]
    assert not caplog.records
    with zipfile.ZipFile(io.BytesIO(school.download("everything.zip"))) as files:
        files.extractall(tmp_path)
    results, moves = (cg.read_results(tmp_path / name) for name in ("results.csv", "moves.csv"))
    game, counts, stays = results[0]["game"], {}, []
    for table, rows in groupby(moves, lambda row: row["table"]):
        recompute((tmp_path / f"games/1-{game}-table-{table}.json").read_bytes(), list(rows), counts, stays)

    students = [row["student"] for row in results]
    assert len(set(students)) == len(students) and set(students) >= counts.keys() - {None}
    tallies = {"offers": ["score", *POINTS], "match": ["right_calls", "wrong_calls"]}.get(game, [])
    active, counted = [row for row in results if row["own_moves"]], []
    for row in results:
        for column in ("own_moves", "moves_made_for_them", *tallies):
            assert row[column] == counts.get(row["student"], Counter())[column], (column, row)
        assert row["own_moves"] or not row["won"]
    for row in active:
        mine = [stay for stay in stays if stay["student"] == row["student"] and stay["own"]]
        best = max((not stay["inherited"], stay["finished"], stay["own"]) for stay in mine)
        main = [it for it in mine if (not it["inherited"], it["finished"], it["own"]) == best]
        stay = [it for it in main if (it["table"], it["seat"]) == (row["table"], row["seat"])][-1]
        contest = way not in ("market", "ponzi", "pump", "bubble") and not stay["inherited"]
        assert (row["finished"], row["won"]) == (stay["finished"], stay["won"] if contest else None)
        for column in stay.keys() - {"student", "table", "seat", "own", "inherited", "finished", "won"}:
            assert row[column] == (None if stay["inherited"] else pytest.approx(stay[column], abs=0.01))
        if tallies or not stay["inherited"]:
            counted.append(row)

    assert (debrief["idle"], debrief["inherited"]) == (len(results) - len(active), len(active) - len(counted))
    assert debrief["unfinished"] == sum(not row["finished"] for row in counted)
    check_panels(game, debrief["blocks"], counted)


def check_panels(game, blocks, rows):
    def total(*columns):
        return sum(row[column] for row in rows for column in columns)

    (spread,) = (block for block in blocks if block["kind"] == "spread")
    words, scores = json.dumps(blocks, ensure_ascii=False), [row["score"] for row in rows]
    axes = {
        "Right calls": "right_calls",
        "Paid above the worth": "paid_above_worth",
    }
    column = axes.get(spread["axis"], "score")
    dots = {row["student"]: row[column] for row in rows if row[column] is not None}
    if spread["axis"] == "The most that each paid":
        assert set(spread["students"]) == {row["student"] for row in rows if row["right_calls"]}
    else:
        assert dict(zip(spread["students"], spread["values"], strict=True)) == pytest.approx(dots, abs=0.01)
    match game:
        case "moon":
            beat_cash = sum(row["score"] > row["cash_yardstick"] for row in rows)
            assert f"{beat_cash} of {len(rows)} student" in spread["title"]
            assert f"{sum(row['score'] > row['buy_and_hold'] for row in rows)} beat buy" in spread["title"]
            assert dict(spread["marks"])["Buy and hold"] == median(row["buy_and_hold"] for row in rows)
            assert f"Today’s best was ${max(scores):,}" in words
        case "match":
            assert f"made {total('right_calls')} right and {total('wrong_calls')} wrong calls" in words
        case "bitconnect":
            assert spread["title"].startswith(f"{total('held_bitconnect')} of {len(rows)} student")
        case "offers":
            assert f"got {total('right')} of {total(*POINTS)} offer" in words
        case "bubble":
            assert f"paying ${total('paid_above_worth'):,} extra" in spread["title"]
        case "ponzi" | "pump":
            assert spread["title"].startswith(f"{sum(score < 0 for score in scores)} of {len(rows)} student")
            assert f"{sum(score > 0 for score in scores)} came out ahead" in spread["title"]
