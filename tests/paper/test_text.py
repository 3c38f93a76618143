import sys
from pathlib import Path

import matplotlib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cryptogames.games.moon.deck import Card, Deck
from cryptogames.paper import make_pdf
from cryptogames.paper.canvas import Box, Canvas, Text
from cryptogames.paper.cards import SAFE, STANDARD, places
from tests.paper.reading import cards, read

HARD = (
    Card("W" * 80, "M" * 200, btc=-1e6, alt=1e6, mine="both", cash=-(10**6), bill=10**6),
    Card("Биткоин взлетел {nb} **x** <b>", "Ελληνικά, tiếng Việt\nand\tmore"),
    Card("אחד שתיים שלוש"),
    Card("To the moon 🚀", btc=5_000, alt=-5_000),
)


@pytest.fixture(scope="module")
def hard():
    printout = make_pdf("moon", deck=Deck("W" * 60, HARD, about="W" * 300), paper="letter", rules="realistic")
    return printout, read(printout.pdf)


@pytest.fixture(scope="module")
def canvas():
    canvas = Canvas("Test", "a4", "colour", backs=False)
    canvas.new_page("Test")
    return canvas


def install(monkeypatch, *paths):
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", lambda: list(map(str, paths)))


def test_the_longest_card_is_whole_and_inside_its_frame(hard):
    _, pages = hard
    assert not any("continued" in page.text() for page in pages)
    for page in pages[4:]:
        frames = [box.inset(SAFE) for box in places(page.box, STANDARD)]
        words = [word for word in page.words if word.top < page.box.height - 10]
        assert all(any(word.within(frame) for frame in frames) for word in words)
    assert (cards(pages)[0].count("W"), cards(pages)[0].count("M")) == (80, 200)


def test_a_teachers_text_stays_text(hard):
    assert "Биткоин взлетел {nb} **x** <b> Ελληνικά, tiếng Việt and more" in cards(hard[1])[1]


def test_hebrew_runs_from_the_right(hard):
    lefts = {frozenset(word.text): word.left for word in hard[1][4].words}
    first, second, third = (lefts[frozenset(word)] for word in HARD[2].headline.split())
    assert first > second > third


def test_an_emoji_that_is_left_out_is_reported(hard):
    printout, pages = hard
    assert cards(pages)[3].startswith("To the moon")
    assert [note[-1] for note in printout.notes] == ["🚀"]


def test_letters_that_no_font_has_are_refused(canvas, monkeypatch):
    install(monkeypatch)
    with pytest.raises(ValueError, match=r"“比特币” cannot be printed.*Install a font"):
        canvas.write(Box(0, 0, 50, 50), [Text("比特币")])


def test_without_uharfbuzz_only_scripts_that_need_it_are_refused(monkeypatch):
    monkeypatch.setitem(sys.modules, "uharfbuzz", None)
    assert make_pdf("moon", deck=Deck("Ñandú", (HARD[1],))).pages
    with pytest.raises(ValueError, match=r"“אחד.*” cannot be printed here.*Windows on ARM"):
        make_pdf("moon", deck=Deck("Mine", (HARD[2],)))


def test_letters_are_borrowed_from_an_installed_font(monkeypatch, tmp_path):
    (tmp_path / "damaged.ttf").write_bytes(b"not a font")
    stix = Path(matplotlib.get_data_path(), "fonts", "ttf", "STIXGeneral.ttf")
    install(monkeypatch, tmp_path / "damaged.ttf", stix)
    canvas = Canvas("Test", "a4", "colour", backs=False)
    canvas.new_page("Test")
    canvas.write(Box(20, 20, 50, 50), [Text("Plan \N{MATHEMATICAL FRAKTUR CAPITAL A}", bold=True)])
    assert "Plan \N{MATHEMATICAL FRAKTUR CAPITAL A}" in read(bytes(canvas.pdf.output()))[0].text()


def test_text_that_cannot_fit_is_refused(canvas):
    with pytest.raises(ValueError, match=r"too much text.*“word word"):
        canvas.write(Box(0, 0, 20, 10), [Text("word " * 100)])


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text("Wil. -Жאبé\u0301", max_size=200), st.floats(10, 60), st.booleans())
def test_wrapping_keeps_every_letter_and_the_width(canvas, text, room, bold):
    fonts = canvas.fonts
    text = fonts.printable(text)
    lines = fonts.wrap(text, 10, bold, room)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(fonts.width(line, 10, bold) <= room + 1 for line in lines)
