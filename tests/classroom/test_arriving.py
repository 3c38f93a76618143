"""Where a phone lands when it has homework left, and the teacher's screen is not connected."""

from tests.classroom.lessons import jump_to, slide, teach, teach_next


def class_with_homework(school):
    teacher, ana, ben = teach(school, "scams")
    teacher.do("sethomework", missed_only=False)
    return teacher, ana, ben


def test_whoever_joins_before_the_teacher_is_in_the_lesson_that_then_begins(school):
    teacher, ana, _ = class_with_homework(school)
    ana.leave(), teacher.leave()
    ana = ana.come_back()
    teach_next(school, "volatility")
    assert slide(ana)["title"] == "Volatility"
    assert [homework["title"] for homework in ana.state["homework"]] == ["Scams"]


def test_a_game_left_unfinished_keeps_a_phone_that_reconnects_and_hides_no_homework_from_a_new_visit(school):
    teacher, ana, ben = class_with_homework(school)
    teach_next(school, "volatility")
    jump_to(teacher, "game")
    ana.leave(), ben.leave(), teacher.leave()
    school.wait(20)
    assert not school.rooms.get(school.code).running
    assert slide(ana.come_back(homework=0))["title"] == "Volatility"
    assert slide(ben.come_back())["title"] == "Scams"


def test_whoever_missed_a_game_that_was_left_unfinished_gets_their_homework_and_no_seat(school):
    teacher, _, ben = class_with_homework(school)
    ben.leave()
    teach_next(school, "volatility")
    jump_to(teacher, "game")
    teacher.leave()
    assert slide(ben.come_back())["title"] == "Scams"
