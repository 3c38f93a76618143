"""Bubble at a live table."""

from typing import Any

from cryptogames.base.words import dollars, phrase, say
from cryptogames.debriefs.scenes import latest_crash
from cryptogames.engine import plain
from cryptogames.games.bubble.bots import BOTS
from cryptogames.games.bubble.projector import rehearsal, scene
from cryptogames.games.bubble.rules import Bubble, near
from cryptogames.games.bubble.types import DIVIDEND, INTEREST, ROUNDS, WORTH, BubbleOptions, BubbleView
from cryptogames.spec import Answers, Field, Pace, Progress, Setting, Spec, Uploads

FIRST_ROUND, LATER_ROUNDS = 75, 45  # seconds at most: under 12 minutes in all


def form() -> list[Field]:
    usual = BubbleOptions().cash
    purses = tuple((str(cash), dollars(cash)) for cash in (usual // 2, usual, 2 * usual))
    clocks = (
        ("timed", say("{seconds} seconds a round", seconds=LATER_ROUNDS)),
        ("untimed", phrase("No clock")),
    )
    crowds = (("mixed", phrase("All three kinds")), ("value_trader", phrase("Value traders only")))
    return [
        Field("cash", phrase("Cash at the start"), "choice", str(usual), purses),
        Field("crowd", phrase("Bots that fill the market"), "choice", "mixed", crowds),
        Field("timed", phrase("Clock"), "choice", "timed", clocks, phrase("Alone there is never a clock.")),
    ]


def setting(answers: Answers, uploads: Uploads, players: int) -> Setting:
    crowd = {} if answers["crowd"] == "mixed" else {"crowd": [answers["crowd"]]}
    return Setting({"cash": int(answers["cash"]), **crowd}, timed=answers["timed"] == "timed")


def pace(view: BubbleView, timed: bool) -> Pace:
    limit = LATER_ROUNDS if view.prices else FIRST_ROUND
    return Pace(len(view.prices), limit=limit if timed and view.players > 1 else None)


def cost_of_tokens(view: BubbleView) -> int | None:
    """Of those in hand. The first ones count at the opening price, and sold ones at the average."""
    if view.wallet is None or not view.wallet.tokens:
        return None
    receipts = view.wallet.receipts
    held = view.wallet.tokens - sum(receipt.tokens for receipt in receipts)
    cost = float(held * WORTH)
    for receipt, price in zip(receipts, view.prices, strict=True):
        cost += receipt.tokens * (cost / held if receipt.tokens < 0 else price)
        held += receipt.tokens
    return round(cost)


def props(view: BubbleView) -> dict[str, Any]:
    terms = {"rounds": ROUNDS, "interest": INTEREST / 100, "dividend": DIVIDEND, "worth": WORTH}
    crash = latest_crash((WORTH, *view.prices))
    return terms | {"limits": near(view.price), "cost": cost_of_tokens(view), "crash": crash}


def progress(view: BubbleView) -> Progress:
    done = len(view.prices)
    return Progress(
        done / ROUNDS, say("Round {round} of {rounds}", round=min(done + 1, ROUNDS), rounds=ROUNDS), done
    )


def sequel(game: Bubble) -> dict[str, Any]:
    """The same traders' next market. After one from an older record, it clears by today's rule."""
    options, usual = {"earlier": game.remembered(), "late": ()}, BubbleOptions()
    if game.options.clearing == usual.clearing:
        return options
    return options | {"clearing": usual.clearing, "habits": plain(usual.habits)}


SPEC = Spec(
    game=Bubble,
    title=phrase("Bubble"),
    bots=BOTS,
    form=form,
    setting=setting,
    sequel=sequel,
    one_more=lambda game: {"late": (*game.options.late, len(game.prices) + 1)},
    pace=pace,
    props=props,
    secret=True,
    wait_for_start=True,
    renderer="games/bubble/index.js",
    debrief=f"{__package__}.debrief",
    paper=f"{__package__}.paper",
    about=phrase("Everyone knows what the token is worth. What price will the class make?"),
    order=7,
    lesson="Bubbles",
    size=200,
    contest=False,
    plays_out=True,
    progress=progress,
    projected=scene,
    rehearsal=rehearsal,
    own_result={
        "cash": phrase("You had {cash:dollars}, counting each token at its worth."),
        "sitting_out": phrase("Sitting out would have given {sitting_out:dollars}."),
    },
    talk=(
        phrase("Everyone knew the worth. Why might anyone pay more?"),
        phrase("What did you look at when you forecast the price?"),
        phrase("Bitcoin pays no dividend, and nobody buys it back. What is its price resting on?"),
    ),
)
