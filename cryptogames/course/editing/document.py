"""A lesson as the editor has it, and as its data file does. Teachers keep this shape, so it has a version."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from cryptogames.base.words import Refused
from cryptogames.course.questions import Question
from cryptogames.course.steps import AnyStep, Predict, Reveal, Section

FORMAT = 1
LARGEST = 7_000_000  # bytes, with its pictures; as a file it must fit one message
MOST_ENTRIES = 400  # steps and sections, with those that are dropped
TITLE = "title"  # the id of the first entry, whose section is called what the lesson is

EntryId = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,50}\Z")]


class Entry(Struct, frozen=True, omit_defaults=True):
    """A row of the outline: a section's heading, or else a step. Either may be unfinished."""

    id: EntryId
    place: float  # the outline is in this order, so two tabs can each move a step
    section: Section | None = None
    step: AnyStep | None = None
    dropped: bool = False
    clash: bool = False  # it is what another tab wrote at the same time
    form: dict[str, str] = {}  # a game's, as it was filled in

    def __post_init__(self) -> None:
        if (self.section is None) == (self.step is None):
            raise ValueError("An entry has either a section or a step.")


class Document(Struct, frozen=True, kw_only=True):
    kind: Literal["cryptogames lesson"] = "cryptogames lesson"
    format: int = FORMAT
    copy_of: str = ""  # the title of the lesson that it began as
    borrowed: tuple[str, ...] = ()  # the lines of ours that it began with, which are still translated
    entries: tuple[Entry, ...]

    def __post_init__(self) -> None:
        first = self.entries[0] if self.entries else None
        if not (first and first.id == TITLE and first.section and not first.dropped):
            raise ValueError("A lesson begins with its title.")
        if len({entry.id for entry in self.entries}) < len(self.entries):
            raise ValueError("Each entry has an id of its own.")

    @property
    def title(self) -> str:
        assert self.entries[0].section
        return self.entries[0].section.title

    def titled(self, title: str) -> "Document":
        return replace(self, entries=(Entry(TITLE, 0, Section(title)), *self.entries[1:]))

    @property
    def outline(self) -> list[Entry]:
        title, *others = self.entries
        return [title, *sorted(others, key=lambda entry: (entry.place, entry.id))]

    def prediction(self, question: Question) -> Question:
        """A prediction's words are those of the first step that asks it."""
        kept_first = sorted(self.outline, key=lambda entry: entry.dropped)
        asked = (entry.step.question for entry in kept_first if isinstance(entry.step, (Predict, Reveal)))
        return next((other for other in asked if other.id == question.id), question)


class _Label(Struct):
    kind: Literal["cryptogames lesson"]
    format: int


def check_size(document: Document) -> None:
    if len(document.entries) > MOST_ENTRIES:
        raise Refused(
            "A lesson has at most {n} steps and sections, with those that are dropped.", n=MOST_ENTRIES
        )
    if len(msgspec.json.encode(document)) > LARGEST:
        raise Refused("With its pictures, a lesson takes at most {n} MB.", n=LARGEST // 10**6)


def read_file(data: bytes) -> Document:
    """A colleague's data file."""
    try:
        text = data.decode("utf-8-sig")
        label = msgspec.json.decode(text, type=_Label)
    except (ValueError, RecursionError):
        raise Refused(
            "This is not a lesson’s data file, or it is cut short. In the editor, Share makes one."
        ) from None
    if label.format > FORMAT:
        raise Refused("This lesson was made by a newer cryptogames. Update this one to open it.")
    try:
        document = msgspec.json.decode(text, type=Document)
    except (ValueError, RecursionError) as error:
        raise Refused("This lesson’s file is damaged: {cause}", cause=str(error)[:200]) from None
    check_size(document)
    return document
