"""Crypto Match at a live table: the countdown, the lock after a wrong call, and the closing bell."""

from random import Random
from typing import Any

from msgspec.structs import replace

from cryptogames.base.words import phrase, say
from cryptogames.engine import Move, Seat
from cryptogames.games.match.bots import BOTS, reaction
from cryptogames.games.match.deck import ORDERS, deck_size, plane
from cryptogames.games.match.layout import Spot, layout
from cryptogames.games.match.price import price_after
from cryptogames.games.match.projector import rehearsal, scene
from cryptogames.games.match.rules import Call, Match, View
from cryptogames.spec import Answers, Field, Pace, Progress, Setting, Spec, Uploads

COUNTDOWN = 3.0
BETWEEN_CALLS = 1.8  # the winning pair lights up, and the card travels
BEFORE_TIE_BREAK = 5.0
LOCKOUT = 4.0  # trying all eight coins takes 14 s on average, with no chance to look meanwhile
BOTS_ROUND = 2.7  # with no race, for all the bots' calls
BELL = 30
PRICES_SHOWN = 16
BACK = -1  # the number of any card that lies face down


def form() -> tuple[Field, ...]:
    return (
        Field(
            "exchange",
            phrase("Exchange"),
            "choice",
            "centralized",
            (
                ("centralized", phrase("Centralized: match the centre")),
                ("decentralized", phrase("Decentralized: match a rival")),
            ),
        ),
        Field(
            "market",
            phrase("Market"),
            "choice",
            "bull",
            (("bull", phrase("Bull: collect cards")), ("bear", phrase("Bear: get rid of cards"))),
        ),
        Field(
            "calling",
            phrase("Calling"),
            "choice",
            "tap",
            (("tap", phrase("Tap the logo")), ("name", phrase("Name the coin"))),
        ),
        Field(
            "order",
            phrase("Deck"),
            "choice",
            "7",
            tuple(
                (
                    str(order),
                    say("{cards} cards, {coins} coins on each", cards=deck_size(order), coins=order + 1),
                )
                for order in ORDERS
            ),
            hint=phrase("A smaller deck is shorter and easier."),
        ),
        Field(
            "bell",
            phrase("Closing bell"),
            "choice",
            str(BELL),
            (
                *((str(calls), say("After {calls} right calls", calls=calls)) for calls in (10, BELL, 60)),
                ("off", phrase("No bell")),
            ),
            hint=phrase("With no bell, equal players can pass cards back and forth for 40 minutes."),
            when={"exchange": ("decentralized",)},
        ),
        Field(
            "pace",
            phrase("Pace"),
            "choice",
            "race",
            (("race", phrase("A race")), ("untimed", phrase("Untimed: one call each, in turn"))),
            hint=phrase("Untimed play suits screen readers, and anyone who would rather not hurry."),
        ),
    )


def setting(answers: Answers, uploads: Uploads, players: int) -> Setting:
    timed = answers["pace"] == "race"
    options: dict[str, Any] = {name: answers[name] for name in ("exchange", "market", "calling")}
    options |= {"order": int(answers["order"]), "turns": not timed}
    if answers["exchange"] == "decentralized":
        options["bell"] = None if answers["bell"] == "off" else int(answers["bell"])
    return Setting(options, timed)


def at_table(options: dict[str, Any], players: int) -> dict[str, Any]:
    options = {name: value for name, value in options.items() if name not in Match.earlier}
    return {"bell": BELL, **options} if options.get("exchange") == "decentralized" else options


def pace(view: View, timed: bool) -> Pace:
    moment, last = (view.calls, view.tied, view.turn), view.last
    if view.turn is not None or not timed:
        return Pace(moment, race=view.turn is None)
    hold = BEFORE_TIE_BREAK if view.tied else BETWEEN_CALLS if view.calls else COUNTDOWN
    if last is None:
        return Pace(moment, hold, race=True)
    if last.right:
        return Pace(moment, hold, beaten_by=last.seat, race=True)
    return Pace(moment, hold, lockout=LOCKOUT, race=True)


def think(bot: str, view: View, rng: Random) -> float:
    return reaction(bot, view, rng) if view.turn is None else BOTS_ROUND / max(len(view.counts) - 1, 2)


def face_down(view: View) -> View:
    """Who has a card, and not which."""
    return replace(
        view,
        tops=tuple(None if top is None else () for top in view.tops),
        top_cards=tuple(None if card is None else BACK for card in view.top_cards),
        centre=None if view.centre is None else (),
        centre_card=None if view.centre_card is None else BACK,
    )


def miss(game: Match, seat: Seat) -> Move:
    """A turn is a call, so whoever sits one out is given a call that moves no card."""
    calls = (call for call in game.moves_for(seat) if isinstance(call, Call))
    return next(call for call in calls if call.coin not in game.faces[call.theirs])


def faces(view: View) -> dict[str, list[tuple[str, Spot]]]:
    """How to draw each card that is face up or was just called, by its number."""
    called = (view.last.mine, view.last.theirs) if view.last else ()
    return {
        str(card): [
            (view.coins[coin], spot)
            for coin, spot in zip(plane(view.order)[card], layout(view.order, card), strict=True)
        ]
        for card in (*view.top_cards, view.centre_card, *called)
        if card is not None and card != BACK
    }


def props(view: View) -> dict[str, Any]:
    calls = range(max(0, view.calls - PRICES_SHOWN), view.calls + 1)
    return {"faces": faces(view), "prices": [price_after(made, view.market) for made in calls]}


def progress(view: View) -> Progress:
    if view.bell:
        left = max(0, view.bell - view.calls)
    elif (view.exchange, view.market) == ("centralized", "bull"):
        left = view.centre_count
    else:
        left = min(view.counts) * len(view.counts)
    words = say("Tie-break") if view.tied else say("{n:,} right {n:call|calls}", n=view.calls)
    return Progress(view.calls / max(view.calls + left, 1), words)


SPEC = Spec(
    game=Match,
    title=phrase("Crypto Match"),
    bots=BOTS,
    opponents=("gentle", "steady"),
    form=form,
    setting=setting,
    pace=pace,
    think=think,
    twists={"market": lambda game: {"market": "bear" if game.options.market == "bull" else "bull"}},
    at_table=at_table,
    props=props,
    face_down=face_down,
    miss=miss,
    untimed={"turns": True},
    wait_for_start=True,
    renderer="games/match/index.js",
    debrief=f"{__package__}.debrief",
    paper=f"{__package__}.paper",
    about=phrase("Race to spot the coin that two cards share."),
    order=2,
    lesson="Bull and bear markets",
    class_answers={"order": "4"},
    progress=progress,
    projected=scene,
    rehearsal=rehearsal,
    own_result={
        "right_calls": phrase(
            "You made {right_calls} right {right_calls:call|calls} and {wrong_calls} wrong."
        ),
        "typical_seconds": phrase("A right call typically took you {typical_seconds:.1f} seconds."),
        "score": phrase("You held {score} {score:card|cards}."),
    },
    talk=(
        phrase("How did it feel when someone else called first?"),
        phrase("Did hurrying make you call wrongly?"),
        phrase("Who gains when you are made to hurry with money?"),
    ),
)
