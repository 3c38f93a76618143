"""Offers at a live table."""

from random import Random

from cryptogames.base.words import phrase, say
from cryptogames.debriefs.scams import guide
from cryptogames.games.offers.bots import BOTS
from cryptogames.games.offers.projector import rehearsal, scene
from cryptogames.games.offers.rules import POINTS, TOKENS, Offers, OffersView
from cryptogames.spec import Answers, Field, Pace, Progress, Setting, Spec, Uploads

TO_JUDGE, TO_READ = 75, 40  # seconds


def form() -> list[Field]:
    lengths = (
        ("5", phrase("5 (about 6 minutes)")),
        ("8", phrase("8 (about 10 minutes)")),
        ("12", "12"),
        ("20", "20"),
    )
    clocks = (
        ("no", phrase("No clock")),
        ("yes", say("{judge} seconds to decide, {read} to read the answer", judge=TO_JUDGE, read=TO_READ)),
    )
    return [
        Field("rounds", phrase("Offers"), "choice", "8", lengths),
        Field("timed", phrase("Clock"), "choice", "no", clocks),
    ]


def setting(answers: Answers, uploads: Uploads, players: int) -> Setting:
    return Setting({"rounds": int(answers["rounds"])}, timed=answers["timed"] == "yes")


def pace(view: OffersView, timed: bool) -> Pace:
    limit = TO_READ if view.reveal else TO_JUDGE
    return Pace((view.round, view.reveal is None), limit=limit if timed else None)


def think(bot: str, view: OffersView, rng: Random) -> float:
    return 0.1 + 0.2 * rng.random()


def props(view: OffersView) -> dict[str, object]:
    words = guide()
    return {
        "notice": words.notice,
        "checks": words.checks,
        "verdicts": words.verdicts,
        "points": POINTS,
        "tokens": TOKENS,
    }


def progress(view: OffersView) -> Progress:
    return Progress(
        (view.round - 1) / view.rounds, say("Offer {round} of {rounds}", round=view.round, rounds=view.rounds)
    )


SPEC = Spec(
    game=Offers,
    title=phrase("Offers"),
    bots=BOTS,
    opponents=tuple(BOTS),
    form=form,
    setting=setting,
    pace=pace,
    think=think,
    sequel=lambda game: {"offers": ()},  # whoever has seen the answers needs new offers
    secret=True,
    props=props,
    renderer="games/offers/index.js",
    debrief=f"{__package__}.debrief",
    paper=f"{__package__}.paper",
    about=phrase("Check each message, and tell the scams from the honest offers."),
    order=4,
    lesson="Scams",
    class_answers={"rounds": "5"},
    progress=progress,
    projected=scene,
    rehearsal=rehearsal,
    own_result={
        "score": phrase("Your own answers scored {score} {score:point|points}."),
        "right": phrase("You got {right} {right:offer|offers} right."),
        "missed_scam": phrase("You trusted {missed_scam} {missed_scam:scam|scams}."),
    },
    talk=(
        phrase("Which check told you the most?"),
        phrase("Why is the most missed flag easy to miss?"),
        phrase("What does it cost to distrust an honest offer?"),
    ),
)
