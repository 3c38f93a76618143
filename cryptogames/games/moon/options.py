"""Reads a deck file that an option names, and fills in the rules, the draw, the end and a rig's cost."""

from functools import cache, lru_cache
from math import ceil
from os import PathLike
from pathlib import PurePath
from statistics import fmean
from typing import Any

from msgspec.structs import replace

from cryptogames.base.words import Refused
from cryptogames.games.moon.deck import COIN_NAMES, COINS, DECKS_KEPT, Card, Deck, built_in, shares
from cryptogames.games.moon.types import RIG_PRICE, RULES, TARGET, MoonOptions, Upkeep

OPENER_CARDS = 12


@cache
def opener_deck() -> Deck:
    """The standard deck's news about Bitcoin, with no other effect, as the realistic rules play it."""
    news = [
        Card(card.headline, card.why, card.topic, card.btc)
        for card in built_in("standard").cards
        if card.btc and COIN_NAMES["ALT"] not in card.headline
    ]
    changes = shares(Deck("Opener", tuple(news)))
    cards = tuple(replace(card, btc=100 * btc) for card, (btc, _) in zip(news, changes, strict=True))
    return Deck("Opener", cards, "percent")


def load(options: dict[str, Any]) -> dict[str, Any]:
    """The same options, with the deck read if it is given as a file's path."""
    deck = options.get("deck")
    if not (isinstance(deck, PathLike) or (isinstance(deck, str) and PurePath(deck).suffix)):
        return options
    from cryptogames.games.moon.deck_files import read_deck

    return options | {"deck": read_deck(deck)}


def settled(given: MoonOptions, players: int) -> MoonOptions:
    if given.opener:
        return _opener(given, players)
    deck = built_in(given.deck) if isinstance(given.deck, str) else given.deck
    rules = given.rules or ("classic" if deck.unit == "dollars" else "realistic")
    if deck.unit == "percent" and rules == "classic":
        raise Refused(
            "The deck {name!r} moves by percentages, so it needs the realistic rules.", name=deck.name
        )
    if deck.history:
        if given.target or given.rounds:
            raise ValueError("A history deck ends at its last date, so it takes no target and no rounds.")
        if given.draw:
            raise ValueError("A history deck is played once and in order, so it takes no draw.")
        upkeep = given.upkeep or competed(deck, ceil(len(deck.cards) / players))
        return MoonOptions(None, None, deck, rules, None, upkeep)
    rounds = given.rounds or RULES[rules].rounds
    if rules == "realistic":
        upkeep = given.upkeep or competed(deck, rounds)
        return MoonOptions(given.target, rounds, deck, rules, given.draw or "independent", upkeep)
    if given.upkeep:
        raise ValueError("Rigs have no upkeep under the classic rules.")
    return MoonOptions(given.target or TARGET, rounds, deck, rules, given.draw or "deck")


def _opener(given: MoonOptions, players: int) -> MoonOptions:
    if players != 1:
        raise ValueError("The opener is for one player.")
    deck = opener_deck() if given.deck == "standard" else given.deck
    if isinstance(deck, str) or deck.unit != "percent" or any(card.alt or card.cash for card in deck.cards):
        raise ValueError("The opener has a deck of its own, whose cards only move Bitcoin.")
    if given.draw == "deck" or given.target:
        raise ValueError("The opener has no target, and each of its cards goes back before the next.")
    plain = replace(given, opener=False, deck=deck, rounds=given.rounds or OPENER_CARDS)
    return replace(settled(plain, players), opener=True)


@lru_cache(maxsize=DECKS_KEPT)
def competed(deck: Deck, rounds: int) -> Upkeep:
    """The running cost that leaves a rig, at any price, just enough to earn its own price in a whole game.

    A rig mines so many percent of a coin at an average draw, and a card that also moves the price changes
    what that coin is worth. A history's moves are left out, since nobody may know them yet.
    """
    changes = [(0.0, 0.0)] * len(deck.cards) if deck.history else shares(deck)
    percent = {}
    for column, coin in enumerate(COINS):
        cards = zip(deck.cards, changes, strict=True)
        mined = sum(1 + change[column] for card, change in cards if card.mine in (coin, "both"))
        percent[coin] = min(ceil(round(100 * mined / len(deck.cards), 6)), 100)
    margin = RIG_PRICE / rounds + fmean(card.bill for card in deck.cards)
    return Upkeep(percent["BTC"], percent["ALT"], int(margin) // 10 * 10, RULES["realistic"].upkeep)
