import re

import pytest

from cryptogames.base import language
from cryptogames.catalog import BUILT_IN
from cryptogames.paper import make_pdf
from cryptogames.paper.fonts import Fonts
from tests.paper.printed import OPTIONS


@pytest.mark.parametrize("game", BUILT_IN)
def test_spanish_rules_take_one_page_and_no_word_is_broken_or_left_in_english(game, monkeypatch):
    written, wrap = [], Fonts.wrap

    def watched(self, text, *room):
        lines = wrap(self, text, *room)
        assert " ".join(lines) == text or "http" in text
        written.append(text)
        return lines

    monkeypatch.setattr(Fonts, "wrap", watched)
    with language.speaking("es"):
        make_pdf(game, paper="letter", backs=False, **OPTIONS.get(game, {}))
        english = {words for words, spanish in language.catalog().phrases.items() if words != spanish}
    assert "Reglas" in written and not any("Reglas, continuación" in it for it in written)
    assert not english.intersection(written)
    assert not [it for it in written if re.search(r"\b(the|your|you|with)\b", it) and "Fuente" not in it]
