"""What a class list is once it has been read. All of it is plain data, which a room can store."""

from typing import Literal

from msgspec import Struct

from cryptogames.base.words import say

Platform = Literal["Canvas", "Moodle", "Schoology", ""]


class Listed(Struct, frozen=True):
    """A student, given name first. `cells` are what an import of marks needs, under the layout's headings."""

    name: str
    id: str | None = None
    cells: tuple[str, ...] = ()


class Layout(Struct, frozen=True):
    """How marks go back to where a list came from. It holds nothing about any student."""

    platform: Platform = ""
    headings: tuple[str, ...] = ()
    key: str = ""  # the heading by which an import knows a student
    separator: str = ""  # empty unless the list was a CSV file with headings
    grade_heading: str = ""  # of the one column that a Moodle worksheet takes
    grade_maximum: float | None = None  # of that worksheet's assignment

    @property
    def one_column(self) -> bool:
        return bool(self.grade_heading)

    def advice(self) -> str:
        """Where to upload the file of marks, and what to choose there."""
        if self.one_column:
            return say(
                "In the Moodle assignment, choose Upload grading worksheet, and allow it to update records "
                "that were modified more recently. Marks are scaled to the assignment’s maximum grade."
            )
        match self.platform:
            case "Canvas":
                return say(
                    "In Canvas, open Grades, choose Import and upload this file. "
                    "When it asks about a lesson, choose a new assignment."
                )
            case "Moodle":
                return say(
                    "In Moodle, open Grades, then Import, and upload this file. Identify users by "
                    "{key:quoted}, map each lesson to a new grade item or one with the same maximum, "
                    "and ignore the names. Afterwards, set each new item’s maximum.",
                    key=self.key,
                )
            case "Schoology":
                return say(
                    "In Schoology, open the Gradebook, choose Import and upload this file. "
                    "Match students by {key:quoted}, and each lesson to an assignment.",
                    key=self.key,
                )
        return say("Open this file in a spreadsheet and copy the marks. They are in your list’s order.")


class ClassList(Struct, frozen=True):
    layout: Layout
    students: list[Listed]
    left_out: list[str]  # sentences in the reader's language


class Option(Struct, frozen=True):
    value: str
    label: str


class Doubt(Struct, frozen=True):
    """A question for the teacher, answered by reading again with `answers[id]` set to an option's value."""

    id: str
    words: str
    options: list[Option]
