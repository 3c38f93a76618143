"""The Ponzi scheme at a live table."""

from cryptogames.base.words import percent, phrase, say
from cryptogames.games.ponzi.bots import BOTS
from cryptogames.games.ponzi.projector import rehearsal, scene
from cryptogames.games.ponzi.rules import Ponzi, PonziView
from cryptogames.market.ponzi import Terms
from cryptogames.spec import Answers, Field, Pace, Progress, Setting, Spec, Uploads

TO_CHOOSE = 20  # seconds
TERMS = {
    "rate": (phrase("Promised each month"), (5, 10, 20, 40)),
    "recruitment": (phrase("Growth in members each month"), (40, 60, 80, 100)),
    "cut": (phrase("The operator's cut"), (10, 20, 30, 40)),
}


def form() -> list[Field]:
    terms = [
        Field(
            name,
            label,
            "choice",
            str(getattr(Terms, name)),
            tuple((str(n), percent(n / 100)) for n in choices),
        )
        for name, (label, choices) in TERMS.items()
    ]
    clocks = (("no", phrase("No clock")), ("yes", say("{seconds} seconds a month", seconds=TO_CHOOSE)))
    return [*terms, Field("timed", phrase("Clock"), "choice", "no", clocks)]


def setting(answers: Answers, uploads: Uploads, players: int) -> Setting:
    return Setting({name: int(answers[name]) for name in TERMS}, timed=answers["timed"] == "yes")


def pace(view: PonziView, timed: bool) -> Pace:
    return Pace(view.month, limit=TO_CHOOSE if timed else None)


def progress(view: PonziView) -> Progress:
    return Progress(view.month / (view.month + 5), say("Month {month}", month=view.month))


SPEC = Spec(
    game=Ponzi,
    title=phrase("The Ponzi scheme"),
    bots=BOTS,
    form=form,
    setting=setting,
    pace=pace,
    secret=True,
    renderer="games/ponzi/index.js",
    debrief=f"{__package__}.debrief",
    paper=f"{__package__}.paper",
    about=phrase("Your balance grows every month. Stay, add or withdraw?"),
    order=5,
    lesson="Scams",
    size=40,
    contest=False,
    plays_out=True,
    progress=progress,
    projected=scene,
    rehearsal=rehearsal,
    talk=(
        phrase("What made the balance on the screen believable?"),
        phrase("If you got out in time, whose money did you get?"),
        phrase("Which warning came first, and why was it easy to ignore?"),
    ),
)
