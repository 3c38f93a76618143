import pytest

import cryptogames as cg
from cryptogames.catalog import BUILT_IN
from cryptogames.games.moon.deck import Card, Deck
from cryptogames.market import made_up
from cryptogames.tables import share_links
from cryptogames.tables.session import Session
from cryptogames.tables.setting_up import set_table
from tests.support import FakeLoop, finish

WILD = (
    "eNpVjbEKwjAURX9F7nyHFiKBzg4ufoCEINQEDKZ5JfoQkf67Np2c7uEM97iemEQKaPlBFS3hgWFPhHi9Y8Ar5YCFtuussaY3dA5n"
    "UbBozp4OR8khVhC3DVZ3SqWpqe1qDmnejfpuNqT5srH3fFaN7etX_0v6L0qMMQAA"
)


BUBBLE = "eNqLNtRRSipNSspJVdIx16mu1TEyNbe0NDG1NDbSiY5WiswvVdLJK83JiY3VKSkqTQWzgcpiAc8uEYsA"
MATCH = (
    "eNqLNtRRyk0sSc5Q0jHXqa7VMbY0NjUytzSzNNaJjlaKzC9V0skrzcmJ1YlWck_NK8lJVdJRSocwQGLBJamJKZVAsWIIIzZWp6So"
    "NBWsB2hcLABOjx4vAAAA"
)


def link_to(name="moon", players=None, **options):
    game, seating, answers, _ = set_table(name, players, None, True, None, options)
    return game, seating, share_links.write_link(finish(game, moves=3), seating, answers)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in BUILT_IN),
        ("moon", {"deck": "wild", "rules": "realistic", "rounds": 7}),
        ("moon", {"players": 1, "opener": True}),
        ("pump", {"trick": "rug"}),
    ],
)
def test_a_short_link_deals_the_same_game_from_its_start(name, options):
    game, seating, code = link_to(name, **options)
    dealt, seated, _ = share_links.read_link(code, name)
    assert dealt.record() == cg.replay(game.record(), 0).record() and seated == seating
    assert len(code) < 320 and code.isascii() and code[-1].isalpha()


def test_a_link_of_the_first_format_still_opens():
    game, _, answers = share_links.read_link(WILD, "moon")
    assert (game.seed, game.deck.name, game.rounds, answers) == (7, "Wild", 5, {"deck": "wild"})


def test_a_link_is_played_by_the_rules_of_the_release_that_made_it():
    game, seating, answers = share_links.read_link(BUBBLE, "bubble")
    passed_on = share_links.read_link(share_links.write_link(game, seating, answers), "bubble")[0]
    for market in (game, passed_on):
        while market.to_move():
            market.play(0, market.default_move(0))
        assert market.prices[::2] == (1085, 1271, 1374, 1522, 1682, 1728, 1534, 758)
    assert share_links.read_link(MATCH, "match")[0].options.whole_rounds


def test_a_history_travels_in_the_link_and_a_huge_deck_is_refused():
    game, _, code = link_to(deck=cg.history_deck(made_up.coin(), made_up.other_coin()))
    assert share_links.read_link(code, "moon")[0].options == game.options
    assert share_links.qr_code("x" * 3000) is None and share_links.qr_code("x" * 300).startswith("<svg")
    cards = tuple(Card(f"{n**31 % 10**60}", f"{n**37 % 10**90}", btc=n) for n in range(100, 280))
    with pytest.raises(ValueError, match="too large for a link"):
        link_to(deck=Deck("Huge", cards))


def test_no_persons_name_is_in_a_link():
    seated = share_links.read_link(link_to(players=["Ana", "Ben", "miner"])[2], "moon")[1].players
    assert [player.name for player in seated] == ["Player 1", "Player 2", "Miner"]


def test_a_damaged_link_never_deals_another_game():
    game, _, code = link_to()
    cut = [code[:end] for end in range(len(code))]
    changed = [code[:at] + "xé"[at % 2] + code[at + 1 :] for at in range(len(code))]
    refused = 0
    for damaged in cut + changed:
        try:
            assert share_links.read_link(damaged, "moon")[0].record() == cg.replay(game.record(), 0).record()
        except ValueError as error:
            refused += "damaged or cut short" in str(error)
    assert refused > 2 * len(code) - 20
    assert share_links.read_link(code + ").", "moon")[0].seed == game.seed


def test_a_link_for_other_cards_or_another_page_says_so(monkeypatch):
    code = link_to()[2]
    with pytest.raises(ValueError, match="to a game of Bitcoin Moon!"):
        share_links.read_link(code, "match")
    monkeypatch.setattr("cryptogames.games.moon.options.TARGET", 900_000)
    with pytest.raises(ValueError, match="another version"):
        share_links.read_link(code, "moon")


def test_a_tab_follows_a_link_once_and_then_resumes_its_own_play():
    def tab(token, link):
        shown, said = [], []
        session = Session(
            *set_table("moon", None, None, True, None, {})[:2], FakeLoop(), shown.append, said.append
        )
        session.begin()
        session.receive({"type": "resume", "token": token, "link": link})
        return session, shown, said

    first, _, said = tab(None, None)
    first.receive({"type": "share", "page": "moon.html#game="})
    code = said[-1]["link"].partition("=")[2]
    second = tab("a" * 32, code)[0]
    second.receive({"type": "move", "seat": 0, "move": {"kind": "ready"}})
    resumed = tab("a" * 32, code)[0].dealer.game
    assert resumed.seed == first.dealer.game.seed and len(resumed.steps) == 1
    assert [tab("b" * 32, code[:40])[1][-1]["fault"] for _ in range(2)] == [share_links.DAMAGED] * 2
