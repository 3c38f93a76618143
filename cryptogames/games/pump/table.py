"""The pump and dump at a live table."""

from cryptogames.base.words import phrase, say
from cryptogames.games.pump.bots import BOTS
from cryptogames.games.pump.projector import crash, rehearsal, scene
from cryptogames.games.pump.rules import Pump, PumpView
from cryptogames.spec import Answers, Field, Pace, Progress, Setting, Spec, Uploads

TO_CHOOSE = 12  # seconds


def form() -> list[Field]:
    tricks = (("dump", phrase("Pump and dump")), ("rug", phrase("Rug pull")))
    clocks = (("yes", say("{seconds} seconds a turn", seconds=TO_CHOOSE)), ("no", phrase("No clock")))
    return [
        Field("trick", phrase("The trick"), "choice", "dump", tricks),
        Field("timed", phrase("Clock"), "choice", "yes", clocks),
    ]


def setting(answers: Answers, uploads: Uploads, players: int) -> Setting:
    return Setting({"trick": answers["trick"]}, timed=answers["timed"] == "yes")


def pace(view: PumpView, timed: bool) -> Pace:
    return Pace(view.turn, limit=TO_CHOOSE if timed else None)


def progress(view: PumpView) -> Progress:
    return Progress(view.turn / (view.turn + 4), say("Turn {turn}", turn=view.turn + 1))


SPEC = Spec(
    game=Pump,
    title=phrase("Pump and dump"),
    bots=BOTS,
    form=form,
    setting=setting,
    pace=pace,
    twists={"trick": lambda game: {"trick": "rug" if game.options.trick == "dump" else "dump"}},
    props=lambda view: {"crash": crash(view)},
    secret=True,
    wait_for_start=True,
    renderer="games/pump/index.js",
    debrief=f"{__package__}.debrief",
    paper=f"{__package__}.paper",
    about=phrase("The signal is out and the price is climbing. Can you get out in time?"),
    order=6,
    lesson="Scams",
    size=40,
    contest=False,
    plays_out=True,
    progress=progress,
    projected=scene,
    rehearsal=rehearsal,
    talk=(
        phrase("Who was selling while the chat said to buy?"),
        phrase("Could everyone in this room have got out in time?"),
    ),
)
