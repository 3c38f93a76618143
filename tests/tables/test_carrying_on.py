"""A game that was left in a tab that has closed, or in a cell that has been run again."""

import pytest

import cryptogames as cg
from cryptogames.tables.saves import Autosave, Seating
from cryptogames.tables.share_links import write_link
from tests.support import finish
from tests.tables.test_session import ANA, Browser

OLD, NEW = "a" * 32, "b" * 32


@pytest.fixture
def left():
    browser = Browser(ANA, rounds=3).send("resume", token=OLD)
    return browser.send("move", seat=0, move={"kind": "buy", "coin": "BTC", "amount": 1})


def returning():
    return Browser(ANA).send("resume", token=NEW, earlier=OLD)


@pytest.mark.parametrize(("wanted", "step"), [(True, 1), (False, 0)])
def test_an_unfinished_game_is_offered_and_the_choice_outlasts_a_refresh(left, wanted, step):
    assert (returning().state["offer"], returning().state["step"]) == ({"moves": 1}, 0)
    for browser in (returning().send("carryon", wanted=wanted), returning()):
        assert (browser.state["offer"], browser.state["step"]) == (None, step)


def test_a_finished_or_damaged_game_is_not_offered(left):
    finish(left.session.dealer.game)
    left.session.begin()
    assert returning().state["offer"] is None
    Autosave(NEW).erase()
    Autosave(OLD).write(b"{")
    assert (returning().state["offer"], returning().said) == (None, [])


def test_a_link_deals_its_own_game_and_only_offers_the_one_that_the_tab_went_on_to(left):
    link = write_link(cg.new_game("moon", 1, 77), Seating((ANA,)), {})
    browser = Browser(ANA).send("resume", token=OLD, link=link)
    assert (browser.session.dealer.game.seed, browser.state["offer"]) == (77, {"moves": 1})
    assert browser.send("carryon", wanted=True).state["view"] == left.state["view"]
