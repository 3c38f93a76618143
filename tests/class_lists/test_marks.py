import csv
import io

import pytest
from openpyxl import load_workbook

from cryptogames.base.csv_files import write_workbook
from cryptogames.class_lists.marks import Column, import_file, importable
from cryptogames.class_lists.model import Listed
from tests.class_lists import lists
from tests.class_lists.lists import read

LESSONS = [Column("Moon", 3), Column("Bubble", 4)]
MARKS = [[2, None], [0, 4], [None, None]]


def lines(text, columns=LESSONS):
    result = read(text)
    rows = [(one, (marks * 9)[: len(columns)]) for one, marks in zip(result.students, MARKS, strict=True)]
    return import_file(result.layout, rows, columns).decode().splitlines()


def test_canvas_gets_its_columns_up_to_section_and_the_points():
    assert lines(lists.CANVAS) == [
        "Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,Moon,Bubble",
        "Points Possible,,,,,,3,4",
        '"Fir, Hazel",11,0071,hfir,,B,2,',
        '"Olmo Sauce, Tomás",12,0820,tolmo,,B,0,4',
        '"Fir, Hazel",13,9003,hfir2,,B,,',
    ]
    assert lines(lists.CANVAS_SPLIT)[0] == "LastName,FirstName,ID,Section,Moon,Bubble"


def test_canvas_gets_its_own_order_and_spelling_back():
    rows = list(csv.reader(io.StringIO(lists.CANVAS)))
    rows[0] = [heading.upper() for heading in rows[0]]
    changed = "\n".join("\t".join(reversed(row)) for row in rows)
    assert lines(changed) == lines(lists.CANVAS)
    assert read("Last name,First name,ID,Section\nFir,Hazel,71,B").layout.platform == ""


def test_no_title_is_one_that_canvas_drops_or_mistakes():
    titles = ["My Final Score", "Bubbles (2008)", "Section", "Notes", "Moon", "Moon", "=Moon"]
    written = lines(lists.CANVAS, [Column(title, 1) for title in titles])[0].split(",")[6:]
    assert written == [
        "My Final score",
        "Bubbles [2008]",
        "Section #2",
        "Notes #2",
        "Moon",
        "Moon #2",
        "'=Moon",
    ]


def test_no_student_is_taken_for_canvas_row_of_points():
    written = lines(lists.CANVAS.replace("Olmo Sauce", "Points Possible"))
    assert [line for line in written if "Points Possible" in line] == [written[1]]


def test_moodle_and_schoology_get_headings_and_students_only():
    assert lines(lists.MOODLE)[:2] == [
        "First name,Last name,ID number,Moon (out of 3),Bubble (out of 4)",
        "Hazel,Fir,0071,2,",
    ]
    assert lines(lists.SCHOOLOGY)[2] == "Olmo Sauce,Tomás,0820,0,4"
    assert "“Unique User ID”" in read(lists.SCHOOLOGY).layout.advice()


@pytest.mark.parametrize("unusable", ["", "-820"])
def test_moodle_is_sent_addresses_where_an_id_would_stop_its_import(unusable):
    text = lists.MOODLE.replace("0820", unusable)
    assert lines(text)[2] == "Tomás,Olmo Sauce,to@example.org,0,4"
    assert "“Email address”" in read(text).layout.advice()


def test_a_student_who_was_never_on_the_list_is_not_sent_to_a_platform():
    result, guest = read(lists.MOODLE), Listed("Guest")
    assert not importable(result.layout, guest)
    assert b"Guest" not in import_file(result.layout, [(guest, [1, 1])], LESSONS)
    assert b"Guest,1,1" in import_file(read(lists.TYPED).layout, [(guest, [1, 1])], LESSONS)


def test_a_worksheet_takes_one_mark_on_its_own_scale():
    assert read(lists.WORKSHEET).layout.one_column
    assert not read(lists.MOODLE).layout.one_column
    assert lines(lists.WORKSHEET, LESSONS[:1]) == [
        "Identifier,Full name,Last modified (grade),Grade",
        'Participant 1,Hazel Fir,"Monday, 2 March 2026, 9:00 AM",13.33',
        "Participant 2,Tomás Olmo Sauce,-,0",
        "Participant 3,Hazel Fir,-,",
    ]
    assert lines(lists.WORKSHEET_SPANISH, LESSONS[:1])[:2] == [
        "Identificador,Nombre completo,Última modificación (calificación),Calificación",
        "Participante1,Hazel Fir,-,6.67",
    ]
    with pytest.raises(ValueError, match="one column of marks, not 2"):
        lines(lists.WORKSHEET)


def test_any_other_list_goes_back_as_its_excel_opens_it():
    assert lines(lists.SPANISH)[:2] == [
        "\ufeffName;NIA;Moon (out of 3);Bubble (out of 4)",
        "Hazel Fir;0071;2;",
    ]
    assert lines(lists.TYPED)[1:] == ["Hazel Fir,2,", "Tomás Olmo Sauce,0,4", "Hazel Fir,,"]


@pytest.mark.parametrize("layout", lists.LAYOUTS)
def test_a_name_like_a_formula_stays_text_and_its_id_still_matches(layout):
    text, platform, ids = lists.LAYOUTS[layout]
    written = lines(text.replace("Tomás", "=Tomás").replace("Olmo", "+Olmo").replace("2) ", ""), LESSONS[:1])
    [row] = csv.reader([written[-2]], delimiter=";" if layout == "spanish excel" else ",")
    assert [cell for cell in row if cell.startswith(("=", "+"))] == []
    assert any(cell.startswith("'") for cell in row)
    assert not platform or ids[1] in row


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers():
    rows = [{"name": "=1+1", "id": "0071", "=mark": 2}, {"name": "#N/A", "=mark": 0.5, "done": True}]
    sheet = load_workbook(io.BytesIO(write_workbook([*rows, {"name": "a\x00" + "b" * 99}]))).active
    assert list(sheet.values)[:3] == [
        ("name", "id", "=mark", "done"),
        ("=1+1", "0071", 2, None),
        ("#N/A", None, 0.5, "yes"),
    ]
    assert {cell.data_type for row in sheet.rows for cell in row} == {"s", "n"}
    assert sheet.freeze_panes == "A2"
    assert [sheet.column_dimensions[letter].width for letter in "AB"] == [50, 8]


def test_a_workbook_with_no_rows_still_has_its_headings():
    assert list(load_workbook(io.BytesIO(write_workbook([], "room name"))).active.values) == [
        ("room", "name")
    ]
