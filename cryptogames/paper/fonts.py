"""Letters for any language: DejaVu Sans, which comes with matplotlib, and then this computer's own fonts."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from fpdf import FPDF
from fpdf.errors import FPDFException
from fpdf.fonts import TTFFont
from matplotlib import get_data_path

from cryptogames.base.words import Refused, say

FAMILY = "sans"
_FILES = {"": "DejaVuSans.ttf", "B": "DejaVuSans-Bold.ttf"}
_SHAPED = re.compile("[\u0300-\u036f\u0483-\u0489\u0590-\u109f\u1780-\u1cff\u200c-\u200f\ufb1d-\ufeff]")
_WITHOUT_SPACES = "\u2e80-\u9fff\uf900-\ufaff"  # Chinese and Japanese: a line may break before any of these
_WORD = re.compile(f" ?(?:[{_WITHOUT_SPACES}][、。，！？」）ー]*|[^ {_WITHOUT_SPACES}]+)")


class Fonts:
    """Makes text printable, measures it and sets it. Sizes are in points, and lengths in millimetres."""

    def __init__(self, pdf: FPDF) -> None:
        self._pdf = pdf
        self._left_out: dict[str, None] = {}
        self._widths: dict[tuple[str, bool], float] = {}
        self._borrowed: list[str] = []
        folder = Path(get_data_path()) / "fonts" / "ttf"
        regular, bold = (self._add(FAMILY, style, folder / file) for style, file in _FILES.items())
        self._plain, self._known = regular & bold, regular | bold
        pdf.set_fallback_fonts([FAMILY], exact_match=False)

    def _add(self, family: str, style: str, path: Path) -> set[str]:
        self._pdf.add_font(family, style, path)
        font = self._pdf.fonts[family + style]
        assert isinstance(font, TTFFont)
        return set(map(chr, font.cmap))

    def printable(self, text: str) -> str:
        """The text on one line. Pictures with no font are left out and noted; such letters are refused."""
        text = unicodedata.normalize("NFC", re.sub(r"[^\S\xa0]+", " ", text).replace("\ufe0f", ""))
        while letters := {each for each in set(text) - self._known if _is_writing(each)}:
            self._borrow(letters, text)
        for each in text:
            if each not in self._known and unicodedata.category(each) not in ("Cc", "Cf"):
                self._left_out[each] = None
        return " ".join(filter(None, "".join(each for each in text if each in self._known).split(" ")))

    def _borrow(self, letters: set[str], text: str) -> None:
        for path in _fonts_with(letters):
            with suppress(Exception):  # a font that is damaged, or of a kind that cannot go into a PDF
                family = f"borrowed{len(self._pdf.fonts)}"
                if (found := self._add(family, "", path)) & letters:
                    self._known |= found
                    self._borrowed.append(family)
                    self._pdf.set_fallback_fonts([FAMILY, *self._borrowed], exact_match=False)
                    return
        raise Refused(
            "“{text}” cannot be printed: no font on this computer has {letters}. Install a font "
            "for that script, such as its Noto Sans, and try again.",
            text=text[:80],
            letters=" ".join(sorted(letters)[:8]),
        )

    def notes(self) -> tuple[str, ...]:
        if not self._left_out:
            return ()
        return (
            say(
                "These emoji or symbols are not in the font, and were left out: {symbols}",
                symbols=" ".join(self._left_out),
            ),
        )

    def wrap(self, text: str, size: float, bold: bool, room: float) -> list[str]:
        """Lines no wider than `room`. A word that is too long for any line is broken between letters."""
        lines, used = [""], 0.0
        for word in _WORD.findall(text):
            for piece in [word] if self.width(word.lstrip(" "), size, bold) <= room else _letters(word):
                if lines[-1] and used + self.width(piece, size, bold) > room:
                    lines.append("")
                    piece, used = piece.lstrip(" "), 0
                lines[-1] += piece
                used += self.width(piece, size, bold)
        return lines

    def width(self, text: str, size: float, bold: bool = False) -> float:
        if (text, bold) not in self._widths:
            self._choose(text, 10, bold)
            self._widths[text, bold] = self._pdf.get_string_width(text) / 10
        return self._widths[text, bold] * size

    def put(self, line: str, x: float, baseline: float, size: float, bold: bool, rtl: bool = False) -> None:
        self._choose(line, size, bold, rtl)
        if self._plain.issuperset(line) and not self._pdf.text_shaping:
            self._pdf.text(x, baseline, line)
        else:  # only a cell is shaped, or changes font; its baseline is 0.8 of the way down
            self._pdf.set_xy(x, baseline - 0.8 * self._pdf.font_size)
            self._pdf.cell(text=line)

    def _choose(self, text: str, size: float, bold: bool, rtl: bool = False) -> None:
        self._pdf.set_font(FAMILY, "B" if bold else "", size)
        try:
            self._pdf.set_text_shaping(rtl or bool(_SHAPED.search(text)), direction="rtl" if rtl else "ltr")
        except FPDFException:
            raise Refused(
                "“{text}” cannot be printed here: its script needs the package uharfbuzz, which Windows "
                "on ARM lacks. Make this PDF on another computer.",
                text=text[:80],
            ) from None


def right_to_left(text: str) -> bool:
    """Whether the first letter is of a script such as Arabic or Hebrew."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def _is_writing(character: str) -> bool:
    """Letters, digits, punctuation, and signs for money or sums: the meaning would change without them."""
    kind = unicodedata.category(character)
    return kind[0] in "LNP" or kind in ("Mn", "Mc", "Sc", "Sm")


def _letters(word: str) -> list[str]:
    """Each letter together with its accents."""
    letters: list[str] = []
    for each in word:
        if letters and unicodedata.category(each)[0] == "M":
            letters[-1] += each
        else:
            letters.append(each)
    return letters


def _fonts_with(letters: set[str]) -> Iterator[Path]:
    """The installed fonts that have any of these letters: those with most first, and plain before fancy."""
    from matplotlib.font_manager import findSystemFonts
    from matplotlib.ft2font import FT2Font

    ranked = []
    for path in map(Path, findSystemFonts()):
        with suppress(OSError, RuntimeError):
            font = FT2Font(str(path))
            count = sum(bool(font.get_char_index(ord(letter))) for letter in letters)
            if count and font.scalable and "lastresort" not in path.name.lower():
                fancy = font.style_name != "Regular", path.suffix == ".otf", "Sans" not in font.family_name
                ranked.append((-count, fancy, path))
    return (path for *_, path in sorted(ranked))
