"""Real students: the same person on any device, a class list, merging, and more time."""

import io
import json

import openpyxl
import pytest

from cryptogames.classroom import limits
from cryptogames.classroom.storage.rows import Student as StudentRow
from cryptogames.course.questions import exit_ticket
from tests.classroom.lessons import ALL, answer, go, jump_to, marks, slide, teach, teach_next
from tests.classroom.school import Student

TICKET = exit_ticket("Scams")
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11)
    Points Possible,,,,,10
"Pine, Zora",51,0007,zpine,P3,9
"Birch, Noor",52,0008,nbirch,P3,4
"Birch, Noor",53,0009,nbirch2,P3,5
"""


def everything_heard(*phones):
    return json.dumps([phone.heard for phone in phones], ensure_ascii=False)


def test_their_own_code_and_link_find_a_students_work_on_any_device(school):
    teacher, ana = teach(school, "scams", ["Ana"])
    jump_to(teacher, "exit"), answer(ana, TICKET[0].answer)
    teacher.do("lock", locked=True)
    typed = school.join(" ".join(ana.state["own_code"].lower()))
    (slip,) = teacher.slips()
    linked = Student(school)
    linked.do("join", code=school.code, token=linked.token, link=slip["link"].partition("#")[2])
    assert typed.state["name"] == linked.state["name"] == ana.come_back().state["name"] == "Ana"
    assert marks(school, "Scams") == {"Ana": ("1", ALL)} and slip["code"] not in json.dumps(teacher.room)


def test_wrong_own_codes_are_limited_even_with_the_rooms_link_and_own_links_still_work(school):
    teacher, _ = teach(school, "scams", ["Ana"])
    invitation = teacher.room["invitation"]
    refusals = [
        school.try_joining("BBBBBBBBB", invitation=invitation) for _ in range(limits.WRONG_CODES[0] + 20)
    ]
    assert "not the code of anyone" in refusals[0] and "Too many wrong codes" in refusals[-1]
    assert school.try_joining(None, link=teacher.slips()[0]["link"].partition("#")[2]) is None
    assert "not the code of anyone" in school.try_joining(None, link="guess")


def test_a_replaced_code_shuts_out_the_old_code_link_and_devices(school):
    teacher, ana = teach(school, "scams", ["Ana"])
    (old,) = teacher.slips()
    teacher.do("replacecode", student=1)
    assert ana.hung_up and school.try_joining(old["code"]) and school.try_joining(None, token=ana.token)
    assert school.try_joining(None, link=old["link"].partition("#")[2])
    assert school.join(teacher.slips()[0]["code"]).state["name"] == "Ana"


def test_a_student_of_an_earlier_room_gets_a_code_that_lasts(school):
    teach(school, "scams", ["Ana"])
    with (room := school.rooms.get(school.code)).safely():
        room.store.put(school.code, StudentRow(1, "Ana", None))
    codes = []
    for _ in range(2):
        school.wait(1), school.restart()
        codes += [slip["code"] for slip in school.teacher(school.code).slips()]
    assert codes[0] == codes[1] and school.join(codes[0]).state["name"] == "Ana"


@pytest.mark.parametrize("believed", [True, False])
def test_nobody_gets_a_taken_name_but_by_the_teachers_word(school, believed):
    teacher, ana = teach(school, "scams", ["Ana"])
    ana.leave()
    assert "already called Ana" in school.try_joining("ana")
    asker = Student(school)
    asker.do("join", code=school.code, token=asker.token, name="ana", asking=True)
    (asking,) = teacher.room["asking"]
    assert (
        asker.state == {} and asker.heard[-1]["number"] == asking["number"] and asking["guess"]["sure"] == 1
    )
    teacher.do("letin", askers=[[asking["number"], 1]]) if believed else teacher.do(
        "turnaway", number=asking["number"]
    )
    again = school.try_joining("ana", token=asker.token, asking=True)
    assert again == (None if believed else "Your teacher did not let you in under that name.")


def test_a_list_is_shown_before_it_is_kept_and_no_phone_is_sent_it(school):
    (teacher,) = teach(school, "scams", ())
    teacher.slowly("readlist", text=CANVAS)
    shown = [(row["name"], row["id"]) for row in teacher.office["preview"]["students"]]
    assert shown == [("Zora Pine", "0007"), ("Noor Birch", "0008"), ("Noor Birch", "0009")]
    assert teacher.room["students"] == []
    teacher.do("keeplist", keep=True)
    zora, noor, _ = (school.join(slip["code"]) for slip in teacher.slips())
    stranger = Student(school)
    stranger.do("join", code=school.code, token=stranger.token, name="Zora")
    jump_to(teacher, "game")
    assert zora.screen and zora.state["full_name"] == "Zora Pine"
    assert "Birch" not in everything_heard(zora, stranger) and "Pine" not in everything_heard(noor, stranger)


def test_a_later_list_updates_the_class_and_loses_no_marks(school):
    teacher, zora, _ = teach(school, "scams", ["zora pine", "xX_Skibidi_Xx"])
    jump_to(teacher, "exit"), answer(zora, TICKET[0].answer)
    teacher.keep_list(CANVAS)
    assert marks(school, "Scams")["Zora Pine"] == ("1", ALL)
    later = CANVAS.replace("Pine, Zora", "Pine-Oak, Zora").replace(
        '"Birch, Noor",52,0008', '"Fir, Kit",54,0010'
    )
    teacher.keep_list(later)
    assert {
        row["name"]: row["id"] for row in school.sheet("gradebook.csv") if row["name"] != "Noor Birch"
    } == {
        "Kit Fir": "0010",
        "xX_Skibidi_Xx": "",
        "Zora Pine-Oak": "0007",
    }
    sent_back = school.download("marks.csv").decode("utf-8-sig").splitlines()
    assert [line.split(",")[-5::4] for line in sent_back[2:]] == [["51", "1"], ["54", ""], ["53", ""]]


@pytest.mark.parametrize("by_list", [False, True])
def test_a_removed_student_is_put_back_with_their_code_and_marks(school, by_list):
    (teacher,) = teach(school, "scams", [])
    teacher.keep_list(CANVAS)
    code = teacher.slips()[0]["code"]
    zora = school.join(code)
    jump_to(teacher, "exit"), answer(zora, TICKET[0].answer)
    teacher.do("remove", students=[1])
    teacher.keep_list(CANVAS) if by_list else teacher.do("putback", student=1)
    school.restart()
    assert school.join(code).state["full_name"] == "Zora Pine"
    assert marks(school, "Scams")["Zora Pine"] == ("1", ALL) and len(school.sheet("gradebook.csv")) == 3


def test_a_list_with_fewer_of_one_name_asks_who_stays(school):
    (teacher,) = school.open()
    teacher.keep_list("Noor Birch\nKit Fir\nNoor Birch\n")
    later = "Kit Fir\nNoor Birch\n"
    teacher.slowly("readlist", text=later)
    doubt = teacher.office["doubt"]
    assert [option["value"] for option in doubt["options"]] == ["1", "3"] and not teacher.office["preview"]
    teacher.slowly("readlist", text=later, answers={doubt["id"]: "3"})
    teacher.do("keeplist", keep=True)
    assert [student["id"] for student in teacher.room["students"] if student["on_list"]] == [2, 3]


def test_the_xlsx_gradebook_keeps_names_and_ids_as_text(school):
    teacher, _ = teach(school, "scams", ["=1+1"])
    teacher.keep_list(CANVAS)
    cells = [
        cell
        for row in openpyxl.load_workbook(io.BytesIO(school.download("gradebook.xlsx"))).active
        for cell in row
    ]
    assert {cell.data_type for cell in cells if cell.value in ("=1+1", "0007")} == {"s"}
    assert len([cell for cell in cells if cell.value == "0007"]) == 1


def test_erasing_a_listed_student_takes_all_of_it(school):
    (teacher,) = teach(school, "scams", ())
    teacher.keep_list(CANVAS)
    code = teacher.slips()[0]["code"]
    teacher.do("erase", students=[1])
    kept = b"".join(file.read_bytes() for file in school.path.parent.glob("rooms.sqlite*"))
    assert not any(trace.encode() in kept for trace in ("Zora", "zpine", '"0007"', code))


def test_merging_makes_two_rows_one_and_an_answer_that_was_marked_stands(school):
    teacher, ana = teach(school, "scams", ["Ana"])
    jump_to(teacher, "game"), go(teacher)
    school.play_on([ana], turns=5)
    go(teacher)
    jump_to(teacher, "exit")
    answer(ana, (TICKET[0].answer + 1) % 3)
    go(teacher), go(teacher), ana.leave(), go(teacher, forward=False)
    second = school.join("Ana2")
    for number, question in enumerate(TICKET):
        answer(second, question.answer, number)
    teacher.do("merge", student=1, into=2)
    assert marks(school, "Scams") == {"Ana2": (str(len(TICKET) - 1), ALL)} and [
        row["name"] for row in school.sheet()
    ] == ["Ana2"]
    assert ana.come_back().state["name"] == "Ana2"


def test_a_single_game_is_dealt_only_to_those_of_a_list_who_are_here(school):
    (teacher,) = school.open("offers")
    teacher.keep_list(CANVAS)
    school.join(teacher.slips()[0]["code"])
    teacher.start()
    assert len(school.table().students) == 1


def test_more_time_lifts_the_limit_on_their_turns_alone_and_nobody_else_is_told(school):
    teacher, ana, ben = school.open("pump", ["Ana", "Ben"], start=False, size=20)
    teacher.do("moretime", student=1, wanted=True)
    teacher.start()
    assert ana.screen["clock"]["limit"] is None and ben.screen["clock"]["limit"]
    school.wait(300)
    assert ana.can_move and not ben.can_move and teacher.student("Ana")["status"] == "here"
    assert "more_time" not in everything_heard(ana, ben)


def test_more_time_makes_their_table_of_crypto_match_untimed_even_after_a_restart(school):
    teacher, ana, *others = school.open("match", ["Ana", "Ben", "Cy", "Dee"], start=False, size=2)
    teacher.do("moretime", student=1, wanted=True)
    teacher.start()
    ben = next(other for other in others if other.state["table"] != ana.state["table"])  # seats go by lot
    school.restart()
    ana, ben = ana.come_back(), ben.come_back()
    assert ana.screen["view"]["turn"] is not None and not ana.screen["clock"]["timed"]
    assert ben.screen["view"]["turn"] is None and ben.screen["clock"]["timed"]


def test_homework_of_what_was_missed_leads_each_through_only_that(school):
    teacher, ana, ben = teach(school, "scams")
    ben.leave()
    jump_to(teacher, "exit")
    for number, question in enumerate(TICKET):
        answer(ana, question.answer, number)
    teacher.do("sethomework", missed_only=True)
    teach_next(school, "volatility")
    ben = ben.come_back()
    assert [[open["left"] for open in phone.state["homework"]] for phone in (ana, ben)] == [[0], [1]]
    ben.do("homework", teaching=ben.state["homework"][0]["teaching"])
    kinds = []
    while (shown := slide(ben))["kind"] != "end":
        kinds.append(shown["kind"])
        for number in range(len(TICKET)) if shown["kind"] == "exit" and shown["stage"] == "open" else ():
            answer(ben, TICKET[number].answer, number)
        go(ben)
    assert "exit" in kinds and "game" not in kinds and shown["screen"]["left"] == 0
    assert marks(school, "Scams") == {"Ana": (ALL, ALL), "Ben": (ALL, ALL)}


def test_a_lesson_can_be_homework_without_ever_being_on_the_screens(school):
    teacher, ana = school.open(names=["Ana"])
    teacher.slowly("sethomework", lesson="own-lesson")
    assert teacher.room["phase"] == "playing" and [open["title"] for open in ana.state["homework"]] == [
        "Stablecoins"
    ]
