"""Dodge Bitconnect at a live table: how long each question waits, and where the prices come from."""

from collections.abc import Mapping
from datetime import date
from random import Random
from typing import Any

import msgspec

from cryptogames.base.words import Refused, dollars, phrase, say
from cryptogames.games.bitconnect.bots import BOTS
from cryptogames.games.bitconnect.cards import COINS, FACES, STAKE, USUAL_DAY, Valuation, check_prices
from cryptogames.games.bitconnect.projector import rehearsal, scene
from cryptogames.games.bitconnect.rules import Bitconnect
from cryptogames.games.bitconnect.types import SEATING, BitconnectView, Sec
from cryptogames.market import history, landmarks, store
from cryptogames.market.series import as_day
from cryptogames.market.typed import typed_dollars
from cryptogames.spec import Answers, Field, Pace, Progress, Setting, Spec, Uploads

PAUSES = {"sec": 1.0, "stop": 3.5, "reshuffle": 2.5}
"""Questions to the whole table. Among people, each lasts this many seconds whatever anyone holds."""

LIMITS = {"turn": 25.0, "pick": 12.0, "give": 12.0, "proof": 10.0}
"""Questions to one player, who has this many seconds."""


def pace(view: BitconnectView, timed: bool) -> Pace:
    if not timed:
        return Pace(view.question)
    return Pace(view.question, limit=(PAUSES | LIMITS).get(view.phase), fixed=view.phase in PAUSES)


def think(bot: str, view: BitconnectView, rng: Random) -> float:
    """The bots share a short wait, since what they did stays on the screen."""
    return 0.01 if view.phase in PAUSES else 0.6 / max(len(view.hand_sizes) - 1, 3)


def secret_day(game: Bitconnect) -> dict[str, Any]:
    """The second valuation, bought on the first landmark."""
    return {"bought_on": next(iter(landmarks.DAYS)), "day": None, "prices": None}


def valuation_on(day: date) -> Valuation:
    """One coin a card, at the real prices of a landmark or of a day that is kept on this computer."""
    prices = {coin: float(price) for coin, price in history.prices_on(day).items()}
    if day in landmarks.DAYS:
        return Valuation(day, prices, landmarks.SOURCE)
    sources = {entry.prices.source for coin in COINS for entry in store.entries(coin)} - {""}
    return Valuation(day, prices, "; ".join(sorted(sources))[:300] or phrase("Prices kept on this computer"))


def typed_valuation(texts: Mapping[str, str], day: str) -> Valuation:
    """One coin a card, at prices as people write them. Left without a day, they are today's."""
    prices = {}
    for coin in COINS:
        text, title = texts.get(coin, "").strip(), FACES[coin].title
        if not text:
            raise Refused("Type the price of {title}.", title=title)
        try:
            prices[coin] = typed_dollars(text)
        except ValueError as error:
            raise Refused("The price of {title}: {problem}", title=title, problem=error) from None
    check_prices(prices)
    return Valuation(as_day(day) if day.strip() else date.today(), prices)


def named_days() -> dict[date, str]:
    """The landmarks, and the latest kept day if it is none of them."""
    return {history.real_days()[-1]: phrase("The latest prices kept here")} | landmarks.DAY_NOTES


def form() -> list[Field]:
    days = tuple((str(day), f"{day}: {say(note)}") for day, note in sorted(named_days().items()))
    starts = tuple((str(day), f"{day}: {say(landmarks.DAY_NOTES[day])}") for day in list(landmarks.DAYS)[:-2])
    worth = (
        ("coin", phrase("One coin, as in the rulebook")),
        ("stake", say("{sum}, sold on a secret later day", sum=dollars(STAKE))),
    )
    firsts = (
        *((str(seat), say("Player {number}", number=seat + 1)) for seat in range(SEATING[-1])),
        ("lots", phrase("Draw lots")),
    )
    proofs = (("no", phrase("Take their word")), ("yes", phrase("You may demand to see the hand")))
    clocks = (
        ("timed", phrase("Timed: countdowns keep it brisk")),
        ("untimed", phrase("Untimed: wait for every answer")),
    )
    by_coin: dict[str, tuple[str, ...]] = {"worth": ("coin",)}
    typed = by_coin | {"day": ("typed",)}
    return [
        Field("worth", phrase("A value card is"), "choice", "coin", worth),
        Field(
            "day",
            phrase("Prices"),
            "choice",
            str(USUAL_DAY),
            (*days, ("typed", phrase("Type them in"))),
            when=by_coin,
        ),
        *(
            Field(coin, say("{coin}, in dollars", coin=FACES[coin].title), "text", when=typed)
            for coin in COINS
        ),
        Field(
            "typed_day",
            phrase("Day of these prices"),
            "date",
            hint=phrase("Leave it empty for today."),
            when=typed,
        ),
        Field("bought_on", phrase("Bought on"), "choice", starts[0][0], starts, when={"worth": ("stake",)}),
        Field("first", phrase("Who starts"), "choice", "0", firsts),
        Field("proof", phrase("When an ICO finds nothing"), "choice", "no", proofs),
        Field("clock", phrase("Pace"), "choice", "timed", clocks),
    ]


def setting(answers: Answers, uploads: Uploads, players: int) -> Setting:
    first = None if answers["first"] == "lots" else int(answers["first"])
    if first is not None and first >= players:
        raise Refused("Who starts: there are only {players} players.", players=players)
    options: dict[str, Any] = {"first": first, "proof": answers["proof"] == "yes"}
    if answers["worth"] == "stake":
        options["bought_on"] = answers["bought_on"]
    elif answers["day"] == "typed":
        options |= msgspec.to_builtins(typed_valuation(answers, answers["typed_day"]))
    else:
        options |= msgspec.to_builtins(valuation_on(as_day(answers["day"])))
    return Setting(options, timed=answers["clock"] == "timed")


def progress(view: BitconnectView) -> Progress:
    cards = view.pile_size + len(view.discards) + sum(view.hand_sizes)
    return Progress(1 - view.pile_size / cards, say("{n} left in the pile", n=view.pile_size))


SPEC = Spec(
    game=Bitconnect,
    title=phrase("Dodge Bitconnect"),
    bots=BOTS,
    opponents=("careful", "detective", "random"),
    form=form,
    setting=setting,
    pace=pace,
    think=think,
    twists={"secret_day": secret_day},
    secret=True,
    wait_for_start=True,
    ahead=(Sec,),
    renderer="games/bitconnect/index.js",
    debrief=f"{__package__}.debrief",
    paper=f"{__package__}.paper",
    about=phrase("Collect coins, and don’t be left holding the scam."),
    order=3,
    lesson="Scams",
    size=3,
    progress=progress,
    projected=scene,
    rehearsal=rehearsal,
    own_result={
        "score": phrase("Your hand was worth {score:dollars}."),
        "held_bitconnect": phrase("You were holding Bitconnect, which halved it."),
    },
    talk=(
        phrase("Here the scam came by luck. How does a real one reach people?"),
        phrase("If you passed it on, who took your loss?"),
    ),
)
