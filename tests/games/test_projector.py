"""The class's screen during play, as the teacher's browser is sent it."""

import json
from random import Random, SystemRandom

import pytest

from cryptogames.catalog import BUILT_IN, new_game, spec_for
from cryptogames.classroom.play import clock
from cryptogames.debriefs.scenes import Crash, latest_crash
from cryptogames.engine import plain
from cryptogames.games.match.price import price_after
from cryptogames.spec import Watched
from tests.classroom.school import School
from tests.games.match.calls import right_call, wrong_call
from tests.support import finish

NAMES = ["Anastasia", "Benedikt", "Cyprian", "Dolores"]


@pytest.fixture
def school(home, monkeypatch):
    monkeypatch.setattr(clock, "wall_clock", lambda: 0)
    school = School(home / "rooms.sqlite")
    yield school
    school.rooms.close()


def scene(teacher):
    return teacher.room["projected"]["scene"]


def figures(teacher):
    return {figure["label"]: figure["value"] for figure in scene(teacher)["figures"]}


def drawn(game, students=None):
    table = Watched(1, game, frozenset(students or game.seats), awaited=True)
    return plain(spec_for(game.name).projected([table]))


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_screen_moves_with_the_class_and_names_nobody(school, name, monkeypatch):
    teacher, *students = school.open(name, NAMES, size=4, start=False)
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda self, bits: 1)  # or every call may be wrong
    teacher.start()
    rng, sent = Random(1), []
    while teacher.room["projected"] and len(sent) < 25:
        sent.append(json.dumps(teacher.state["room"]["projected"]))
        for student in students:
            if student.can_move:
                student.play(**rng.choice(student.screen["moves"]))
    assert len({json.dumps(json.loads(text)["scene"]) for text in sent}) > 1
    assert not [person for person in NAMES if person in "".join(sent)]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_turn_is_demonstrated_in_under_20_seconds_and_then_makes_way(school, name):
    teacher, *_ = school.open(name, NAMES, start=False, size=4)
    teacher.do("start")
    shown = teacher.room["projected"]["demonstration"]
    assert shown["seconds"] < 20 and len(shown["screens"]) > 1
    assert not any(screen["over"] or screen["clock"]["paused"] for screen in shown["screens"])
    assert not school.table().game.steps
    if spec_for(name).wait_for_start:
        school.wait(60)
        assert teacher.room["projected"]["demonstration"] == shown
        teacher.do("pause", paused=False)
    else:
        school.wait(shown["seconds"])
    assert teacher.room["projected"]["demonstration"] is None


@pytest.mark.parametrize("name", sorted(set(BUILT_IN) - {"offers"}))
def test_a_demonstration_is_the_same_whatever_was_dealt(name):
    def views(seed):
        return [plain(game.view(0)) for game in spec_for(name).rehearsal(new_game(name, 2, seed))]

    assert views(1) == views(2)


@pytest.mark.parametrize("rounds", [5, 20])
def test_the_demonstrated_offer_is_not_one_that_the_class_gets(rounds):
    for seed in range(20):
        real = new_game("offers", 2, seed, rounds=rounds)
        assert next(spec_for("offers").rehearsal(real)).offer not in real.options.offers


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("ponzi", {"kind": "withdraw"}, {"kind": "add"}),
        ("pump", {"kind": "buy"}, {"kind": "wait"}),
        ("bubble", {"kind": "buy", "tokens": 2, "limit": 1234}, {"kind": "sit_out"}),
        ("offers", {"kind": "judge", "verdict": "scam"}, {"kind": "judge", "verdict": "risky"}),
    ],
)
def test_a_secret_choice_changes_nothing_on_the_screen(name, one, other):
    games = new_game(name, 4, 3), new_game(name, 4, 3)
    games[0].play(0, one)
    games[1].play(0, other)
    assert drawn(games[0]) == drawn(games[1])


@pytest.mark.parametrize("name", ["moon", "match", "bitconnect", "ponzi", "pump", "bubble"])
def test_the_first_screen_is_the_same_whatever_the_deal_hides(name):
    assert len({json.dumps(drawn(new_game(name, 4, seed))) for seed in range(8)}) == 1


def test_who_holds_which_card_changes_nothing_in_bitconnect():
    game, rng = new_game("bitconnect", 3, 5), Random(5)
    for _ in range(60):
        seat = game.to_move()[0]
        game.play(seat, rng.choice(game.legal_moves(seat)))
    before = drawn(game)
    assert before["news"]
    game.hands = [("bitconnect",) * len(hand) for hand in game.hands]
    game.pile.reverse()
    assert drawn(game) == before


def test_the_ponzi_screen_sums_the_class_and_cannot_tell_who_did_best():
    games = new_game("ponzi", 3, 731_905), new_game("ponzi", 3, 731_905)
    for game, kinds in zip(games, (["withdraw", "add", "stay"], ["stay", "withdraw", "add"]), strict=True):
        for seat, kind in enumerate(kinds):
            game.play(seat, {"kind": kind})
    shown = drawn(games[0])
    assert shown == drawn(games[1])
    lines = {line["label"]: line["dollars"] for line in shown["chart"]["lines"]}
    assert lines == {"On screens": [1800, 2040], "Money in": [1500, 2000], "Money out": [0, 600]}
    assert drawn(games[0], students=[0, 1]) == drawn(games[1], students=[0, 1]), "two would read each other"


def test_moon_shows_nothing_of_what_a_faster_student_saw_or_did(school):
    teacher, ana, ben = school.open("moon", NAMES[:2], market=True, hold=0)
    ana.play("buy", coin="BTC", amount=1)
    for student in (ana, ben):
        student.play("ready")
        student.play("draw")
    before = scene(teacher)
    assert figures(teacher)["hold coins"] == "1 of 2"
    assert before["news"][0]["headline"] == ben.screen["view"]["card"]["headline"]
    ana.play("draw")
    ana.play("sell", coin="BTC", amount=1)
    assert not ana.screen["view"]["wallets"][0]["coins"]["BTC"]
    assert scene(teacher) == before


def test_a_latecomer_who_is_far_behind_does_not_wind_the_screen_back(school):
    teacher, ana = school.open("moon", NAMES[:1], market=True, hold=0)
    while ana.screen["view"]["round"] < 8:
        ana.play(**ana.screen["moves"][0])
    before = scene(teacher)["news"]
    assert school.join("Dee").can_move and scene(teacher)["news"] == before


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_finished_game_has_a_last_scene(name):
    assert drawn(finish(new_game(name, seed=1)))["title"]


def test_offers_are_the_same_at_every_table_and_a_split_waits_for_the_slowest(school):
    teacher, *students = school.open("offers", NAMES, size=2)
    offer = school.table(1).game.offer
    assert school.table(1).game.options.offers == school.table(2).game.options.offers
    for student in students[:3]:
        student.play("judge", verdict="scam")
    assert figures(teacher) == {"have called offer 1": "3 of 4"}
    assert [bar["words"] for bar in scene(teacher)["chart"]["bars"]] == ["?"] * 3
    assert "✓" not in str(scene(teacher)) and offer.lesson not in str(teacher.heard)
    students[3].play("judge", verdict="risky")
    assert [bar["words"] for bar in scene(teacher)["chart"]["bars"]] == ["3", "1", "0"]
    assert scene(teacher)["note"] == offer.lesson


@pytest.mark.parametrize(("market", "prices"), [("bull", [100, 120, 140]), ("bear", [500, 460, 423])])
def test_only_right_calls_move_the_price_of_a_card(market, prices):
    game, spec = new_game("match", 2, 1, market=market, order=2), spec_for("match")
    for seat in (0, 1):
        game.play(seat, wrong_call(game, seat))
        game.play(seat, right_call(game, seat))
    assert spec.props(game.view(0))["prices"] == prices == drawn(game)["chart"]["lines"][0]["dollars"]
    assert "made-up" in drawn(game)["note"]
    assert plain(spec.end_screen(game, 0))["trades"][-1] == {"seat": 1, "price": prices[-1]}
    assert price_after(10_000, market) >= 1


def test_a_crash_is_a_steep_fall_that_is_the_worst_so_far():
    assert latest_crash([100, 80, 200, 170]) is None
    assert latest_crash([100, 50, 100, 60]) == Crash(1, 0.5)
    assert latest_crash([100, 50, 100, 25, 0, 0]) == Crash(4, 1)


def test_bubbles_tokens_cost_their_average_price():
    game, props = new_game("bubble", 12, 1), spec_for("bubble").props
    assert props(game.view(0))["cost"] == 4_000
    for buyer, seller, tokens, limit in ((0, 1, 4, 1_500), (2, 0, 2, 3_000)):
        game.play(buyer, {"kind": "buy", "tokens": tokens, "limit": limit})
        game.play(seller, {"kind": "sell", "tokens": tokens, "limit": limit})
        for seat in game.to_move():
            game.play(seat, {"kind": "sit_out"})
    assert [props(game.view(seat))["cost"] for seat in (0, 1, 2, None)] == [7_500, None, 10_000, None]
