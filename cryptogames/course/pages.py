"""What the app knows about a notebook: the entry under `cryptogames` in the notebook's metadata."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from cryptogames.base import language
from cryptogames.base.paths import data_folder
from cryptogames.base.words import Refused, Said, say, told
from cryptogames.course import prose
from cryptogames.course.notebooks import files
from cryptogames.course.prose import picture

Section = Literal["lesson", "game", "tool", "guide"]

_LESSON = re.compile(r"""^[^#\n]*\bLesson\(\s*(?:title\s*=\s*)?(?:(["'])(.+?)\1)?""", re.MULTILINE)


def wording() -> dict[str, Any]:
    """What the pages' templates need in order to be in the language that is being spoken."""
    others = {code: name for code, name in language.names().items() if code != language.current()}
    return {"say": say, "tag": language.catalog().tag, "other_languages": others}


class Page(msgspec.Struct, frozen=True):
    """A notebook's card on the front page, and its links to other notebooks, which it calls by name."""

    section: Section | None = None  # with none, the notebook is served but not listed
    order: int = 0
    title: str = ""
    minutes: int | None = None
    teaches: str = ""
    ages: tuple[int, int] | None = None
    standards: str = ""  # of the US National Standards for Personal Financial Education, 2021
    picture: Annotated[str, msgspec.Meta(pattern=r"^[\w-]*$")] | None = None
    guide: str | None = None
    next: str | None = None
    lab_only: bool = False
    only_as: str | None = None  # a template's entry holds under this name alone, and not for its copies
    name: str = ""
    teachable: bool = False  # it has a `Lesson`, and needs no JupyterLab

    @property
    def own(self) -> bool:
        return self.order == OWN_LESSON.order

    @property
    def named(self) -> str:
        """Its title, for a reader. A teacher's own lesson stays as it is written."""
        return self.title if self.own else say(self.title)

    def prose(self, markdown: str) -> str:
        return markdown if self.own or self.only_as else prose.translated(markdown)

    def html(self, cell: "Cell", folder: Path) -> str:
        """One of its Markdown cells, for a page that shows them all. The notebook is in `folder`."""
        return prose.html(
            self.prose(prose.contained(cell.text, cell.attachments, folder).markdown), whole_page=True
        )

    @property
    def svg(self) -> str:
        return picture(self.picture)


OWN_LESSON = Page("lesson", order=1000, picture="classroom")
"""The entry of a lesson that has none."""


class Cell(msgspec.Struct):
    cell_type: str
    source: str = ""
    metadata: dict[str, Any] = {}
    id: str = ""
    attachments: dict[str, dict[str, Any]] = {}

    @property
    def tags(self) -> list[str]:
        tags = self.metadata.get("tags") or []
        typed = tags if isinstance(tags, list) else str(tags).replace(",", " ").split()
        return [str(tag).casefold() for tag in typed]

    @property
    def collapsed(self) -> bool:
        """Whether JupyterLab has folded away its text or, if it is code, its output."""
        jupyter = self.metadata.get("jupyter")
        hidden = "outputs_hidden" if self.cell_type == "code" else "source_hidden"
        return isinstance(jupyter, dict) and jupyter.get(hidden) is True

    @property
    def text(self) -> str:
        return self.source


def slide_type(cell: Cell) -> str | None:
    """As RISE, and JupyterLab's Slide Type, set it."""
    slideshow = cell.metadata.get("slideshow")
    return slideshow.get("slide_type") if isinstance(slideshow, dict) else None


def for_teacher(cell: Cell) -> bool:
    """Whether no student may get this cell, or what it shows."""
    folded = cell.collapsed and cell.cell_type == "markdown"
    return "notes" in cell.tags or slide_type(cell) in ("notes", "skip") or folded


def shown_alone(cell: Cell) -> bool:
    """Whether it is on the page for one reader: it is not the teacher's, for a class, or about the code."""
    return not for_teacher(cell) and {"lab-only", "class-only"}.isdisjoint(cell.tags)


class Metadata(msgspec.Struct):
    cryptogames: Page = Page()


class Notebook(msgspec.Struct):
    cells: list[Cell]
    metadata: Metadata

    @property
    def has_code(self) -> bool:
        return any(cell.cell_type == "code" and cell.text.strip() for cell in self.cells)


def read_notebook(path: Path) -> tuple[Page, Notebook]:
    """A notebook's entry and cells. A damaged one raises ValueError."""
    try:
        notebook = msgspec.convert(files.load(path), Notebook)
    except msgspec.ValidationError as error:
        raise _damaged(path, Said("A part of it is missing or wrong: {part}.", part=str(error))) from error
    except Refused as error:
        raise _damaged(path, Said(error.words, **error.facts)) from error
    page = notebook.metadata.cryptogames
    if page.only_as not in (None, path.stem):
        page = Page()
    lesson = _LESSON.search("\n".join(cell.text for cell in notebook.cells if cell.cell_type == "code"))
    if lesson and page == Page():
        page = replace(OWN_LESSON, title=lesson[2] or "")
    teachable = lesson is not None and not page.lab_only
    return replace(page, name=path.stem, title=page.title or path.stem, teachable=teachable), notebook


def _damaged(path: Path, cause: Said) -> Refused:
    return Refused("{name} can’t be read as a notebook. {cause}", name=path.name, cause=cause)


def handed_out(path: Path) -> bytes:
    """The notebook for a student to keep, in the language being spoken.

    It has no cell that is the teacher's or only for a class, no comment in its Markdown, and no output,
    which may show a class's work. Pictures that were beside it are inside it.
    """
    from cryptogames.course.notebooks import markdown, pictures

    cells, notebook = read_notebook(path)[1].cells, files.load(path)
    notebook.metadata.pop("widgets", None)
    kept = []
    for cell, stored in zip(cells, notebook.cells, strict=True):
        if for_teacher(cell) or "class-only" in cell.tags:
            continue
        if cell.cell_type == "code":
            stored.update(outputs=[], execution_count=None)
        elif cell.cell_type == "markdown":
            text = prose.translated(markdown.uncommented(cell.text))
            stored.source = pictures.inlined(text, cell.attachments, path.parent, lambda lost: None)
            stored.pop("attachments", None)  # one may have been in a comment
        kept.append(stored)
    return json.dumps(notebook | {"cells": kept}, indent=1, ensure_ascii=False).encode()


class Contents:
    """The pages of a folder of notebooks, in order. `damaged` says what is wrong with any other.

    A folder with lessons, but with no entry that lists anything, is shown beside the notebooks that ship.
    """

    def __init__(self, folder: Path) -> None:
        self.files: dict[str, Path] = {}
        self._faults: list[Refused] = []
        pages = []
        for path in sorted(folder.glob("[!.]*.ipynb")):
            self.files[path.stem] = path
            try:
                pages.append(read_notebook(path)[0])
            except Refused as fault:
                self._faults.append(fault)
        listed = [page for page in pages if page.section]
        only_damaged = self._faults and not pages
        if only_damaged or (listed and all(page.own for page in listed)):
            ours = Contents(data_folder("notebooks"))
            pages += [page for page in ours.pages if page.name not in self.files]
            self.files = ours.files | self.files
        self.pages: list[Page] = sorted(pages, key=lambda page: (page.order, page.name))

    @property
    def damaged(self) -> list[str]:
        """For each notebook that can't be read, its name and the cause, in the language being spoken."""
        return [told(fault) for fault in self._faults]

    def section(self, section: Section) -> list[Page]:
        return [page for page in self.pages if page.section == section]

    def find(self, name: str | None) -> Page | None:
        wanted = (name or "").removesuffix(".ipynb")
        return next((page for page in self.pages if page.name == wanted), None)

    def after(self, page: Page) -> Page | None:
        """Where a page leads: to its `next`, from a guide to its lesson, or else along its section."""
        if named := self.find(page.next):
            return named
        if lesson := self.lesson_of(page):
            return lesson
        peers = self.section(page.section) if page.section else []
        later = peers[peers.index(page) + 1 :] if page in peers else []
        return later[0] if later else None

    def lesson_of(self, guide: Page) -> Page | None:
        return next((page for page in self.pages if self.find(page.guide) == guide), None)

    def tools(self) -> list[Page]:
        """The tools, then the reading that belongs to no one lesson, such as the glossary."""
        return self.section("tool") + [page for page in self.section("guide") if not self.lesson_of(page)]


def find_notebooks(root: Path) -> Path:
    """The user's copies or the repository's, if the server shows them; otherwise the package's own."""
    for folder in (root, root / "notebooks"):
        if (folder / "moon.ipynb").is_file() and Contents(folder).section("game"):
            return folder
    return data_folder("notebooks")
