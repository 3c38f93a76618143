import csv
import io
import json
import random

import msgspec
import pytest
from openpyxl import Workbook

import cryptogames as cg
from cryptogames.base.words import Refused
from cryptogames.class_lists.marks import Column, import_file
from cryptogames.class_lists.model import ClassList, Doubt
from cryptogames.class_lists.reading import understand
from tests.class_lists.lists import CANVAS, IDS, LAYOUTS, NAMES, ONEROSTER, WORKSHEET, names, read


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_shared_lists_read_as_expected(shared):
    expected = json.loads((shared / "class-lists/expected.json").read_text(encoding="utf-8"))
    assert len(expected) >= 9
    for file, facts in expected.items():
        students = cg.read_class_list(shared / "class-lists" / file)
        assert [{"name": one.name, "id": one.id} for one in students] == facts["students"], file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "pasted", "xlsx"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_class_and_nothing_private(layout, encoding):
    text, platform, ids = LAYOUTS[layout]
    if encoding == "xlsx":
        separator = {"spanish excel": ";", "typed": "\t"}.get(layout, ",")
        result = read(workbook(Class=csv.reader(io.StringIO(text), delimiter=separator)))
    else:
        result = read(text if encoding == "pasted" else text.replace("\n", "\r\n").encode(encoding))
    assert [(one.name, one.id) for one in result.students] == list(zip(NAMES, ids, strict=True))
    assert result.layout.platform == platform
    stored = msgspec.json.encode(result)
    assert msgspec.json.decode(stored, type=ClassList) == result
    assert [word for word in (b"secret", b"shy", b"4.25", b"example.org") if word in stored] == []
    assert "Hazel" not in repr(result.layout)


def test_the_teacher_is_told_what_was_left_out():
    assert read(ONEROSTER).left_out == [
        "Not students, so left out: “Rowan Yew”, “Bay Elm”.",
        "Columns not kept: “password”, “sourcedId”, “status”, “role”.",
    ]
    assert "“Student, Test”" in read(CANVAS).left_out[0]


@pytest.mark.parametrize(
    ("text", "topic", "answer", "expected"),
    [
        ("Fir, Hazel\nYew, Rowan\nBay Elm", "names", "2+1", ["Hazel Fir", "Rowan Yew", "Bay Elm"]),
        ("Hazel\tFir\nRowan\tYew", "names", "1+2", ["Hazel Fir", "Rowan Yew"]),
        ("Olmo;Sauce;Tomás\nRoble;Pino;Eva", "names", "3+1+2", ["Tomás Olmo Sauce", "Eva Roble Pino"]),
        ("Hazel Fir,Student\nRowan Yew,Student", "names", "1", ["Hazel Fir", "Rowan Yew"]),
        ("Name,Student\nMs Yew,Hazel Fir", "names", "2", ["Hazel Fir"]),
        ("Name\nFir, Hazel\nYew, Jr., Rowan", "order", "family-first", ["Hazel Fir", "Rowan Yew Jr."]),
        ('"Hazel, Fir"\n"Rowan, Yew"', "order", "given-first", ["Hazel Fir", "Rowan Yew"]),
        ("Economics\n\nHazel Fir\nRowan Yew", "row1", "title", ["Hazel Fir", "Rowan Yew"]),
        ("Bay\n\nHazel Fir\nRowan Yew", "row1", "student", ["Bay", "Hazel Fir", "Rowan Yew"]),
        ("Élève;Note\nHazel Fir;12\nRowan Yew;9", "row1", "title", ["Hazel Fir", "Rowan Yew"]),
    ],
)
def test_an_ambiguous_list_is_asked_about(text, topic, answer, expected):
    doubt = understand(text)
    assert doubt.id == topic
    assert answer in [option.value for option in doubt.options]
    assert understand(text, {topic: "no such answer"}) == doubt
    assert names(text, **{topic: answer}) == expected


def test_a_workbook_with_two_classes_asks_which():
    data = workbook(A=[["Name"], ["Hazel Fir"]], B=[["Name", "Student ID"], ["Rowan Yew", 204518]])
    assert {option.label for option in understand(data).options} == {"A", "B"}
    assert [(one.name, one.id) for one in read(data, sheet="B").students] == [("Rowan Yew", "204518")]


def test_an_id_that_a_workbook_pads_keeps_its_zeros():
    book = Workbook()
    book.active.append(["Name", "ID"])
    book.active.append(["Hazel Fir", 71])
    book.active["B2"].number_format = "0000"
    book.save(file := io.BytesIO())
    assert read(file.getvalue()).students[0].id == "0071"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hazel Fir", ["Hazel Fir"]),
        ("Nia\nRowan", ["Nia", "Rowan"]),
        ("Hazel Fir, Rowan Yew, Bay Elm", ["Hazel Fir", "Rowan Yew", "Bay Elm"]),
        ("Student 1\nStudent 2", ["Student 1", "Student 2"]),
        ("Hazel Fir\n\nRowan Yew\n\nBay Elm", ["Hazel Fir", "Rowan Yew", "Bay Elm"]),
        ("Apellidos y nombre\nOlmo Sauce, Tomás", ["Tomás Olmo Sauce"]),
        ("Students\nName\nHazel Fir\nRowan Yew\nBay Elm", ["Hazel Fir", "Rowan Yew", "Bay Elm"]),
        ('Name,Group\n"Rowan Yew, Jr.",A', ["Rowan Yew, Jr."]),
        (
            "Name,Mark\nHazel Fir,3\nRowan Yew,4\nName,Mark\nBay Elm,5\nPage 2",
            ["Hazel Fir", "Rowan Yew", "Bay Elm"],
        ),
        ("Name\n=1+A1\n李 明\nToma\u0301s\u00a0Olmo", ["=1+A1", "李 明", "Tomás Olmo"]),
    ],
)
def test_a_plain_list_needs_no_question(text, expected):
    assert names(text) == expected


def test_ids_with_no_heading_are_kept_and_a_dash_is_no_id():
    assert [one.id for one in read("0071\tHazel Fir\n0820\tRowan Yew").students] == IDS[:2]
    assert [one.id for one in read("Name,ID\nA B,-\nC D,-\nE F,7").students] == [None, None, "7"]


def test_a_long_comment_does_not_hide_the_table():
    essay = '"' + "In 2008, prices fell.\nWhy; who knows\n" * 30 + '"'
    assert names(WORKSHEET.replace("shy", essay)) == NAMES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no names"),
        ("First name,Last name\n", "no names"),
        ("1,2\n3,4", "No column has names"),
        ("a@example.org\nb@example.org", "No column has names"),
        ("Name,Role\nRowan Yew,Teacher", "no students"),
        ("Name,NIA\nHazel Fir,2E+11\nRowan Yew,2E+11", "Rows 2 and 3 have different names and the same id"),
        ('Hazel Fir\n"Rowan Yew\nBay Elm', "Row 2 has a quotation mark"),
        ('First name,Last name\nHazel,"Fir\nBay,Elm\n', "Row 2 has a quotation mark"),
        ("Name\n" + "x" * 300, "Row 2 has a name or an id of over 200"),
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04broken", "damaged"),
        ("Hazel Fir\n" * 201, "up to 200 students"),
        ("Name" + "," * 600, "500 columns"),
        (b"x" * 2_000_001, "2 MB"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_list_that_cannot_be_read_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        understand(data)


def test_the_limit_itself_is_read():
    assert len(names("Hazel Fir\n" * 200)) == 200


def test_python_reads_a_path_bytes_a_file_and_pasted_lines(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text(CANVAS, encoding="utf-8")
    for source in (path, str(path), path.read_bytes(), io.StringIO(CANVAS), CANVAS):
        assert [student.name for student in cg.read_class_list(source)] == NAMES
    with pytest.raises(ValueError, match="Cannot open"):
        cg.read_class_list("no-such-class.csv")
    with pytest.raises(TypeError, match="no argument 'sheets'"):
        cg.read_class_list(path, sheets="A")


def test_python_is_told_which_argument_settles_a_doubt():
    with pytest.raises(ValueError, match=r"Pass names='2\+1' \(“Hazel Fir”"):
        cg.read_class_list("Fir,Hazel\nYew,Rowan")
    assert cg.read_class_list("Fir,Hazel\nYew,Rowan", names=2)[0].name == "Hazel"


def test_a_notebook_shows_names_as_text():
    html = cg.read_class_list("Name,ID\n<b>Hazel</b>,0071")._repr_html_()
    assert "&lt;b&gt;Hazel" in html
    assert "<td>0071</td>" in html


@pytest.mark.parametrize("seed", range(40))
def test_any_class_reads_the_same_however_it_was_saved(seed):
    rng = random.Random(seed)
    givens = ["Hazel", "Tomás", "Mary Bay", "Nia", "Zoë", "Jean-Luc"]
    families = ["Fir", "Olmo Sauce", "O'Yew", "de la Peña", "Last", 'Elm "Twig"']
    numbers = rng.sample(range(10**5), rng.randint(1, 60))
    people = [(rng.choice(givens), rng.choice(families), f"{number:06}") for number in numbers]
    headings = rng.choice([("First Name", "SURNAME", "student_id"), ("Nombre", "Apellidos", "NIA")])
    order = rng.sample(range(4), 4)
    rows = [(*headings, "Mark"), *((*person, rng.choice(["", "8,5", "7.25"])) for person in people)]
    rows = [[rng.choice(["", " "]) + row[column] for column in order] for row in rows]
    rows.insert(rng.randrange(len(rows)), [""] * 4)
    rows = [["Class of 2027"]] * rng.randrange(2) + rows
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t"), lineterminator=rng.choice(["\n", "\r\n", "\r"])).writerows(
        rows
    )
    result = read(text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    expected = [(f"{given} {family}", number) for given, family, number in people]
    assert [(one.name, one.id) for one in result.students] == expected
    marks = import_file(result.layout, [(one, [1]) for one in result.students], [Column("Moon", 3)])
    assert read(marks).students == result.students


@pytest.mark.parametrize("seed", range(10))
def test_a_mangled_list_is_read_asked_about_or_refused(seed):
    rng = random.Random(seed)
    for text, _, _ in list(LAYOUTS.values()) * 5:
        letters = list(text)
        for _ in range(rng.randint(1, 8)):
            start = rng.randrange(len(letters) + 1)
            letters[start : start + rng.choice([0, 1, 30])] = rng.choice(
                ['"', ",", "\n", "\t", "=", "", "\0"]
            )
        answers = {}
        try:
            while isinstance(result := understand("".join(letters), answers), Doubt):
                assert result.id not in answers
                answers[result.id] = rng.choice(result.options).value
        except Refused:
            continue
        assert all(student.name for student in result.students)
        assert import_file(result.layout, [(one, [1]) for one in result.students], [Column("Moon", 3)])
