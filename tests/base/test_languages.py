"""The catalogs, and how a language is chosen and spoken."""

import json
from functools import cache

import pytest
from babel.messages.pofile import read_po
from click.testing import CliRunner

from cryptogames.app.lab import copy_notebooks
from cryptogames.base import language
from cryptogames.base.bundle import bundle
from cryptogames.base.words import Refused, dollars, say, told
from cryptogames.cli import extraction, main
from cryptogames.course import prose

SHIPPED = sorted(language.SHIPPED.glob("*.po"))


@cache
def phrases():
    return {message.id for message in extraction.template() if message.id}


def messages(path):
    with path.open("rb") as file:
        return [message for message in read_po(file) if message.id]


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_catalog_is_current_complete_and_keeps_every_place(path):
    found, mend = messages(path), f"Run `cryptogames language {path.stem}`, and translate what is new."
    assert {message.id for message in found} == phrases(), mend
    assert [it.id for it in found if not it.string or it.fuzzy] == [], mend
    assert [it.id for it in found if language.places(it.id) != language.places(it.string)] == []


@pytest.mark.parametrize(
    ("wish", "code"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("es-419", "es"),
        ("ES", "es"),
        ("en-GB,es", "en"),
        ("xx, es", "es"),
        ("../es", None),
    ],
)
def test_a_browser_gets_the_first_of_its_languages_that_we_have(wish, code):
    assert language.find(wish) == code


def test_an_error_is_english_and_is_told_in_the_readers_language():
    with language.speaking("es"):
        error = Refused("Table {number} has finished.", number=2)
        assert (str(error), told(error)) == ("Table 2 has finished.", "La mesa 2 ya terminó.")
        assert say("Words that are in no catalog: {sum:dollars}", sum=20_000).endswith("catalog: $20,000")


def test_a_bundle_holds_only_its_own_language_and_its_own_phrases():
    with language.speaking("es"):
        spanish = bundle("classroom/join.js")
    assert "Entra a tu clase" in spanish and "Tus salas" not in spanish
    assert "Entra a tu clase" not in bundle("classroom/join.js")


def test_a_new_language_needs_only_its_file(home, monkeypatch):
    monkeypatch.setattr(extraction, "template", cache(extraction.template))
    assert "is not a language's code" in CliRunner().invoke(main, ["language", "klingon"]).output
    assert "0 of " in CliRunner().invoke(main, ["language", "pl"]).output
    path = home / "languages" / "pl.po"
    text = path.read_text(encoding="utf-8")
    for english, polish in {
        "{n} {n:answer|answers}": "{n} {n:odpowiedź|odpowiedzi|odpowiedzi!|odpowiedzi?}",
        "Table {number}": "Stół {numer}",
        "Exit ticket": "Wyjściówka",
    }.items():
        text = text.replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{polish}"')
    path.write_text(text, encoding="utf-8-sig")
    again = CliRunner().invoke(main, ["language", "pl"]).output
    assert "3 of " in again and "Stół {numer}" in again and language.names()["pl"] == "Polski"
    with language.speaking("pl"):
        assert [say("{n} {n:answer|answers}", n=n) for n in (1, 2, 5)] == [
            "1 odpowiedź",
            "2 odpowiedzi",
            "5 odpowiedzi!",
        ]
        assert (say("Table {number}", number=1), say("Join"), dollars(20_000)) == (
            "Table 1",
            "Join",
            "$20\xa0000",
        )
        assert prose.translated("## Exit ticket (5 min)\n\nMine.") == "## Wyjściówka (5 min)\n\nMine."


def test_jupyterlab_gets_copies_in_the_chosen_language(tmp_path, monkeypatch):
    monkeypatch.setenv("CRYPTOGAMES_LANG", "es_MX.UTF-8")
    copy_notebooks(tmp_path)
    cells = json.loads((tmp_path / "scams.ipynb").read_bytes())["cells"]
    assert cells[0]["source"][0] == "# Estafas\n"
    assert any('lesson = Lesson("Scams")' in "".join(cell["source"]) for cell in cells)
