import pytest

import cryptogames as cg
from cryptogames.base.words import fill
from cryptogames.charts.experiments import deck_chart
from cryptogames.games.moon.deck import Card, Deck
from cryptogames.games.moon.profile import profile
from cryptogames.games.moon.table import SPEC
from cryptogames.spec import Upload
from cryptogames.ui.decks import DeckTable, DeckUpload

SEESAW = Deck("$a^$ <b>", (Card("Up", btc=30_000, alt=500), Card("Down", btc=-10_000, alt=-500)))


def test_drift_and_volatility_are_a_cards_mean_and_deviation():
    assert profile(SEESAW).swings == (("Bitcoin", 10_000, 20_000), ("Altcoin", 0, 500))
    assert "Bitcoin: drift +$10,000 and volatility $20,000 a card" in repr(profile(SEESAW))


def test_the_realistic_rules_take_the_trend_out_and_set_the_length():
    realistic = profile(SEESAW, "realistic")
    assert realistic.swings[0][1:] == pytest.approx((0, 0.1))
    assert realistic.length == (15, 15, 15)


def test_the_length_is_the_race_to_the_target():
    assert profile(Deck("Gifts", (Card("Gift", cash=100_000),))).length == (10, 10, 10)


@pytest.mark.parametrize(
    ("card", "unit", "warning"),
    [
        (Card("A", btc=10), "dollars", "set unit to percent"),
        (Card("A", btc=0.1), "percent", "Write 10 for 10%"),
        (Card("Source: me"), "percent", "do nothing, such as “Source: me”"),
        (Card("A", cash=1), "percent", "rigs never earn"),
        (Card("A", btc=-500), "dollars", "long for a lesson"),
        (Card("A", alt=-100), "percent", "delisted in 100.0%"),
    ],
)
def test_a_likely_slip_is_pointed_out(card, unit, warning):
    assert warning in " ".join(profile(Deck("Odd", (card,), unit)).warnings())
    assert not profile("standard").warnings()


@pytest.mark.parametrize(
    "deck", [SEESAW, *(Deck("Odd", (Card("A", btc=move),), "percent") for move in (-100, 1e6))]
)
def test_any_deck_can_be_charted(deck):
    html = deck_chart(profile(deck)).html(360)
    assert "One shuffle" in html and "<b>" not in html


def test_a_chart_takes_a_deck_in_any_form(tmp_path):
    (path := tmp_path / "mine.csv").write_text("headline,btc\nUp,30000\nDown,-10000")
    titles = {deck_chart(deck).title for deck in (SEESAW, profile(SEESAW), DeckUpload(SEESAW), path)}
    assert len(titles) == 1 and deck_chart("bear").title not in titles
    with pytest.raises(ValueError, match="deck"):
        deck_chart(7)


def test_an_author_sees_what_the_realistic_rules_make_of_a_crash_before_dealing():
    file, crash = b"headline,btc\nRally,3000\nCrash,-5000", "“Crash”: Bitcoin −$5,000 plays as −3%."
    upload = DeckUpload()
    upload.receive({"type": "Rules", "rules": "realistic"}, [])
    assert not upload.state["conversions"]
    upload.load(file, "news.csv")
    setting = SPEC.read_form({"deck": "file", "rules": "realistic"}, {"deck_file": Upload("a.csv", file)}, 1)
    view = cg.new_game("moon", 1, **setting.options).view(0)
    assert (
        upload.state["conversions"][0] == fill(view.conversions[0].words, view.conversions[0].facts) == crash
    )
    assert setting.notes == view.conversions
    assert not view.fiction and cg.new_game("moon").view(0).fiction


def test_the_upload_keeps_the_last_good_deck_and_rules():
    upload = DeckUpload()
    upload.receive({"type": "Rules", "rules": "realistic"}, [])
    upload.load(b"headline,btc\nUp,5000", "up.csv")
    assert (upload.value.deck.name, upload.value.rules) == ("up", "classic")
    upload.receive({"type": "Rules", "rules": "realistic"}, [])
    assert "only rises" in upload.state["mistakes"][0]
    upload.receive({"type": "Chosen", "name": "big.csv", "size": 10**9}, [])
    assert "too large" in upload.state["mistakes"][0]
    dealer = DeckTable(upload)
    dealer.deal()
    assert (dealer.table.game.deck.name, dealer.table.game.options.rules) == ("up", "classic")
