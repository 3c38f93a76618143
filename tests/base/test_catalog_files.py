"""A translator's .po file, as editors save it."""

import pytest
from click.testing import CliRunner

from cryptogames.base import language
from cryptogames.base.words import say
from cryptogames.cli import main

FRENCH = r"""msgid ""
msgstr ""
"PO-Revision-Date: 2026-11-02 10:15+0100\n"
"Language: fr\n"
"Content-Type: text/plain; charset=UTF-8\n"

msgid "Done"
msgstr "Terminé"
"""
SAVED = {
    "a byte order mark": FRENCH.encode("utf-8-sig"),
    "Windows' line ends": FRENCH.replace("\n", "\r\n").encode("utf-8-sig"),
    "an old Mac's line ends": FRENCH.replace("\n", "\r").encode(),
    "seconds": FRENCH.replace("10:15", "10:15:30").encode(),
    "an ISO date": FRENCH.replace("PO-Revision", "POT-Creation").replace(" 10:15+0100", "T10:15Z").encode(),
    "unfilled plurals": FRENCH.replace("fr\\n", "fr\\nPlural-Forms: nplurals=INTEGER; plural=X;\\n").encode(),
    "a code page that it names": FRENCH.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
}


@pytest.fixture
def file(home):
    (home / "languages").mkdir()
    language._catalog.cache_clear()
    yield home / "languages" / "fr.po"
    language._catalog.cache_clear()


def done():
    with language.speaking("fr"):
        return say("Done")


@pytest.mark.parametrize("how", SAVED)
def test_it_is_read_however_it_was_saved(file, how):
    file.write_bytes(SAVED[how])
    assert done() == "Terminé"


@pytest.mark.parametrize(
    ("content", "shown", "cause"),
    [
        (FRENCH.encode("utf-16"), "Done", "Save it as UTF-8"),
        (FRENCH.encode("cp1252"), "Done", "Save it as UTF-8"),
        (f"{FRENCH}\nmsgstring".encode(), "Terminé", "a mistake in line 10: msgstring"),
    ],
)
def test_a_faulty_one_stops_no_page_and_the_command_names_the_fault(file, content, shown, cause):
    file.write_bytes(content)
    assert done() == shown
    assert cause in CliRunner().invoke(main, ["language", "fr"]).output
    assert file.read_bytes() == content


def test_the_shared_files(shared):
    paths = list((shared / "inputs" / "po").glob("*/languages/fr.po"))
    assert paths and {language.read_file(path)["Play"].string for path in paths} == {"Jouer"}
