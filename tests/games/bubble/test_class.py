import pytest

from cryptogames.games.bubble import Bubble
from cryptogames.games.bubble.findings import result
from cryptogames.tables.dealer import Dealer, Player
from tests.classroom.school import School
from tests.support import FakeLoop


@pytest.fixture
def school(home):
    school = School(home / "rooms.sqlite")
    yield school
    school.rooms.close()


def test_silence_cannot_stretch_a_market_past_twelve_minutes_and_alone_there_is_no_clock():
    loop, many, one = FakeLoop(), Bubble(200, 1), Bubble(1, 1)
    for game in (many, one):
        Dealer(game, [Player(f"P{seat}") for seat in game.seats], loop, speed=1).start()
    loop.advance(12 * 60 - 1)
    assert many.over and not one.steps


def test_the_projector_shows_the_price_the_volume_and_how_many_have_ordered(school):
    teacher, *students = school.open("bubble", [f"S{number}" for number in range(30)], size=200)
    assert len(teacher.room["tables"]) == 1
    students[0].play("buy", tokens=1, limit=1234)
    shown = teacher.room["projected"]["scene"]
    assert [figure["value"] for figure in shown["figures"]] == ["$1,000", "1 of 30"]
    assert "All 30 traders are students" in shown["note"]
    assert "1234" not in str(teacher.heard) + str(students[1].heard)
    students[1].play("sell", tokens=1, limit=900)
    school.wait(75)
    game = school.table().game
    shown = teacher.room["projected"]["scene"]
    assert shown["figures"][0]["value"] == f"${game.price:,}"
    assert (shown["chart"]["columns"], shown["chart"]["levels"]) == (list(game.volumes), [])


def test_a_rooms_next_market_is_its_second_even_after_a_restart(school):
    teacher, *students = school.open("bubble", ["Ana", "Ben"], size=200)
    school.play_on(students)
    first = school.table().game.prices
    school.restart()
    teacher, students = school.teacher(school.code), [student.come_back() for student in students]
    teacher.do("choose", game="bubble", size=200)
    teacher.start()
    school.play_on(students, seed=1)
    chart = teacher.room["debrief"]["blocks"][0]
    assert chart["title"].startswith("The second market peaked")
    assert [line["dollars"][1:] for line in chart["lines"]] == [list(school.table().game.prices), list(first)]


def test_a_try_that_was_stopped_at_once_is_debriefed_and_is_no_first_market(school):
    teacher, ana, ben = school.open("bubble", ["Ana", "Ben"], size=200)
    ana.play("sit_out")
    teacher.do("end")
    assert teacher.room["debrief"]["blocks"][0]["title"].startswith("Nothing was traded")
    teacher.start()
    ana.play("sit_out"), ben.play("sit_out")
    teacher.do("end")
    teacher.start()
    assert ana.screen["view"]["earlier"] == []


def test_all_who_join_before_the_clock_starts_are_in_the_one_market_after_a_restart_too(school):
    teacher, *students = school.open("bubble", ["Ana"], start=False, size=200)
    teacher.do("start")
    students += [school.join(f"Late {number}") for number in range(5)]
    school.restart()
    teacher, students = school.teacher(school.code), [student.come_back() for student in students]
    teacher.do("pause", paused=False)
    assert school.table().game.players == 6
    school.play_on(students)
    assert [(row["table"], bool(row["score"])) for row in school.sheet()] == [("1", True)] * 6


@pytest.mark.parametrize("punctual", [2, 14])
def test_latecomers_join_the_running_market_and_change_nothing_that_has_happened(school, punctual):
    teacher, *students = school.open("bubble", [f"S{number}" for number in range(punctual)], size=200)
    for number in range(4):
        school.play_on(students, turns=2, seed=number)
        students[0].play("sit_out")
        before, left = school.table().game, school.table().dealer.screen(0).clock.left
        students.append(school.join(f"Late {number}"))
        game, seat = school.table().game, before.players
        assert (game.prices, game.orders) == (before.prices, before.orders)
        assert game.wallets[:seat] + game.wallets[seat + 1 :] == before.wallets
        assert result(game, seat).gain == 0 and students[-1].can_move
        assert students[-1].screen["clock"]["left"] <= left
    school.restart()
    teacher, students = school.teacher(school.code), [student.come_back() for student in students]
    assert school.table().game.wallets == game.wallets
    teacher.do("pause", paused=False)
    school.play_on(students)
    assert [(row["table"], bool(row["score"])) for row in school.sheet()] == [("1", True)] * (punctual + 4)
