"""The teacher's report, and hand-ins."""

import base64
import io
import zipfile

import msgspec
import pytest

from cryptogames.classroom.lesson import stops
from cryptogames.course import hand_in, reader
from cryptogames.course.questions import QUESTIONS, exit_ticket
from cryptogames.course.recording import record
from cryptogames.course.steps import questions_of
from tests.classroom.lessons import (
    ALL,
    answer,
    go,
    jump_to,
    marks,
    questions,
    script,
    slide,
    teach,
    teach_next,
)
from tests.course.reading import FOLDER
from tests.course.writing import START, write_lesson

TICKET = exit_ticket("Scams")
TESTED = next(question for question in QUESTIONS.values() if question.same_idea == "climb-back")
SAMPLE = FOLDER.parent / "tests" / "course" / "hand-in-1.txt"


def wrong(question, by=1):
    return (question.answer + by) % len(question.choices)


def report_of(teacher, **wanted):
    teacher.do("report", **wanted)
    return teacher.office["report"]


def test_the_grid_and_teach_again_follow_the_answers_live(school):
    teacher, ana, ben, cy, dee = teach(school, "scams", ["Ana", "Ben", "Cy", "Dee"])
    dee.leave()
    jump_to(teacher, "exit")
    report_of(teacher)
    for student, choice in ((ana, wrong(TICKET[1])), (ben, wrong(TICKET[1])), (cy, wrong(TICKET[1], 2))):
        answer(student, choice, 1)
    answer(ana, TICKET[0].answer), answer(ben, wrong(TICKET[0]))
    report = teacher.office["report"]
    first = [column["text"] for column in report["grid"]["columns"]].index(TICKET[0].text)
    assert [row["cells"][first : first + 3] for row in report["grid"]["rows"]] == ["rwo", "wwo", "owo", "---"]
    worst, second = report["teach_again"]
    assert (worst["wrong"], worst["of"], worst["who"], second["question"]) == (3, 3, [1, 2], TICKET[0].id)
    assert worst["commonest"] == TICKET[1].choices[wrong(TICKET[1])]
    assert not any("teach_again" in str(phone.heard) for phone in (ana, ben))


def test_teach_again_goes_back_to_its_step_from_another_lesson(school):
    teacher, ana = teach(school, "scams", ["Ana"])
    jump_to(teacher, "exit")
    for number, question in enumerate(TICKET):
        answer(ana, wrong(question), number)
    teach_next(school, "volatility")
    teacher.do("revisit", lesson=1, question=TICKET[2].id)
    assert (slide(ana)["stage"], slide(teacher)["screen"]["featured"]) == ("result", 2)


def test_before_and_after_counts_those_who_answered_both_and_classes_stand_side_by_side(school):
    prediction = QUESTIONS[TESTED.same_idea]
    lesson = {"Bull and bear markets": "bull-and-bear"}.get(TESTED.lesson, TESTED.lesson.lower())
    for name in ("Period 4", "Period 3"):
        teacher, ana, ben, cy = teach(school, lesson, ["Ana", "Ben", "Cy"], name)
        steps = school.rooms.get(school.code).teaching.steps
        teacher.do("jump", step=[prediction in questions_of(step) for step in steps].index(True))
        answer(ana, prediction.answer), answer(ben, wrong(prediction))
        jump_to(teacher, "exit")
        for student in (ana, ben, cy):
            answer(student, TESTED.answer, exit_ticket(TESTED.lesson).index(TESTED))
    (pair,) = report_of(teacher)["pairs"]
    assert (pair["before"], pair["after"], pair["of"]) == (1, 2, 2)
    teacher.slowly("compare", lesson=1)
    found = [(room["name"], room["questions"][TESTED.text]) for room in teacher.office["side_by_side"]]
    assert found == [(name, {"right": 3, "of": 3}) for name in ("Period 3", "Period 4")]


def test_a_students_page_has_their_written_answers(school):
    teacher, ana = teach(school, "own-lesson", ["Ana"])
    while not questions(ana) or questions(ana)[0]["choices"]:
        go(teacher)
    answer(ana, "<b>Its reserves")
    teacher.do("studentpage", student=1)
    (lesson,) = teacher.office["page"]["lessons"]
    assert "<b>Its reserves" in [line["answer"] for line in lesson["lines"]]
    assert [*report_of(teacher)["grid"]["rows"][0]["written"].values()] == ["<b>Its reserves"]


@pytest.fixture(scope="module")
def handed():
    """A reader's hand-in of Scams, with this many of its exit ticket right."""
    script = record(FOLDER / "scams.ipynb")

    def make(name, right, checked=True):
        choices = [each.answer if number < right else wrong(each) for number, each in enumerate(TICKET)]
        made = [
            {"type": "answer", "step": "exit-1", "question": question.id, "answer": question.keys[choice]}
            for question, choice in zip(TICKET, choices, strict=True)
        ]
        made += [{"type": "check", "step": "exit-1"}] if checked else []
        made += [{"type": "sign", "step": "answers-1", "name": name, "thought": ""}]
        work = reader.sync(script, reader.Sync(1, None, made)).work
        request = {"type": "pack", "work": msgspec.to_builtins(work), "sign": made[-1]}
        return f"Scams\n\n{reader.pack(script, msgspec.convert(request, reader.Pack)).foot}".encode()

    return make


def drop(teacher, files):
    uploads = [{"name": name, "data": base64.b64encode(data).decode()} for name, data in files.items()]
    teacher.slowly("handins", uploads=uploads)
    return [line["result"] for line in teacher.office["hand_ins"]]


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def test_hand_ins_are_matched_marked_and_counted_once_and_a_damaged_one_stops_nothing(school, handed):
    (teacher,) = school.open()
    teacher.keep_list("Zora Pine\nNoor Birch\nNoor Birch\nKit Fir\n")
    files = {
        "pinezora_51_9001_scams.txt": handed("zo", 2),
        "Kit Fir_7_assignsubmission_file_/scams.txt": handed("kit fir", 3)[:-90],
        "scams-noor-birch.txt": handed("Noor Birch", 1),
        "essay.docx": b"PK words",
        "__MACOSX/._scams.txt": b"",
    }
    assert drop(teacher, {"submissions.zip": zipped(files)}) == ["marked", "unread", "unsure", "unread"]
    assert "damaged" in teacher.office["hand_ins"][1]["cause"] and teacher.office["hand_ins"][2][
        "likely"
    ] == [2, 3]
    teacher.do("placehandin", line=2, student=3)
    assert (
        drop(teacher, {"again.txt": handed("Zora Pine", 2), "improved.txt": handed("Zora Pine", 3)})
        == ["again"] * 2
    )
    rows = school.sheet("gradebook.csv")
    assert [(row["student"], row["Scams: exit_right"]) for row in rows] == [
        ("4", ""),
        ("2", ""),
        ("3", "1"),
        ("1", "2"),
    ]


@pytest.mark.parametrize("saved_as", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_hand_in_that_was_saved_again_or_quoted_in_a_mail_reads_the_same(handed, saved_as):
    text = handed("Inés", 2).decode()
    changed = "".join(f"> {line}  \r\n" for line in text.splitlines()).encode(saved_as)
    assert hand_in.read(changed) == hand_in.read(text.encode())


def test_a_hand_in_cannot_change_an_answer_that_was_marked_in_class(school, handed):
    teacher, ana = teach(school, "scams", ["Ana Oak"])
    jump_to(teacher, "exit"), answer(ana, wrong(TICKET[0]))
    go(teacher), go(teacher)
    assert drop(teacher, {"a.txt": handed("Ana Oak", len(TICKET))}) == ["marked"]
    assert marks(school, "Scams") == {"Ana Oak": (str(len(TICKET) - 1), ALL)}
    assert [row["after_seeing"] for row in school.sheet("answers.csv")] == ["no"] + ["yes"] * (
        len(TICKET) - 1
    )


def test_a_hand_in_is_marked_only_on_what_its_page_had(school, handed, tmp_path):
    longer = START.replace("Stablecoins", "Scams") + 'lesson.ask("Mine?", ["Yes", "No"], answer=0)'
    (teacher,) = school.open()
    teach_next(school, stops.for_class(record(write_lesson(tmp_path, longer, "lesson.exit_ticket()"))))
    teacher.keep_list("Zora Pine\n")
    drop(teacher, {"a.txt": handed("Zora Pine", len(TICKET))})
    assert marks(school, "Scams")["Zora Pine"] == (ALL, ALL)


def test_a_hand_in_counts_in_a_renamed_copy_and_is_scaled_though_homework_is_open(school, handed):
    teacher, ana, ben = teach(school, "scams", ["Ana Oak", "Ben Fir"])
    ben.leave()
    teacher.do("asknow", text="Now?", choices=["Yes", "No"], answer=0)
    answer(ana, 0), jump_to(teacher, "exit")
    renamed = msgspec.structs.replace(script("scams"), title="Week 3", copy_of="Scams", revision=1)
    school.rooms.get(school.code).teaching.workbook.row.title = renamed.title
    teach_next(school, renamed)
    teacher.do("sethomework", missed_only=True)
    drop(teacher, {"a.txt": handed("Ben Fir", len(TICKET))})
    assert [[*row.values()][1:] for row in school.sheet("marks.csv")] == [["1"], [str(len(TICKET) + 1)]]


def test_a_hand_in_that_needs_a_name_outlasts_the_next_drop(school, handed):
    (teacher,) = school.open()
    teacher.keep_list("Zora Pine\nNoor Birch\nNoor Birch\n")
    for _ in range(2):
        assert drop(teacher, {"a.txt": handed("Noor Birch", 1)}) == ["unsure"]
    assert drop(teacher, {"b.txt": handed("Zora Pine", 2)}) == ["unsure", "marked"]
    teacher.do("placehandin", line=teacher.office["hand_ins"][0]["line"], student=3)
    assert [row["Scams: exit_right"] for row in school.sheet("gradebook.csv")] == ["", "1", "2"]


def test_going_back_to_a_question_leaves_its_homework_open_and_gives_nothing_away(school):
    teacher, ana, ben = teach(school, "scams")
    ben.leave()
    jump_to(teacher, "exit")
    for number, question in enumerate(TICKET):
        answer(ana, wrong(question), number)
    teacher.do("sethomework", missed_only=True)
    ben = ben.come_back(homework=teacher.room["homework"][0]["teaching"])
    for question in (TICKET[2], TICKET[1]):
        teacher.do("revisit", lesson=1, question=question.id)
        assert (slide(ana)["stage"], slide(teacher)["screen"]["featured"]) == (
            "result",
            TICKET.index(question),
        )
    assert slide(ben)["stage"] == "open" and answer(ben, TICKET[0].answer) is None
    teacher.do("putaway")
    assert len(teacher.room["homework"]) == 1 and marks(school, "Scams")["Ben"] == ("1", ALL)


def test_a_hand_in_of_format_1_still_opens():
    content = hand_in.read(SAMPLE.read_bytes())
    assert (content.lesson, content.work.name, content.work.responses["which-flag"].answer) == (
        "Scams",
        "Inés",
        "c",
    )
