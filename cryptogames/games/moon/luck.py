"""Luck or skill? A game of Bitcoin Moon! on other shuffles, with a firm verdict only on what was replayed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from statistics import fmean

from msgspec import Struct

from cryptogames.base.words import percent, phrase, say
from cryptogames.engine import AnyGame, Seat
from cryptogames.experiments.standings import whole
from cryptogames.games.moon import replay_singly
from cryptogames.games.moon.retrace import Bots, Kind, Play, plays
from cryptogames.games.moon.rules import Moon
from cryptogames.games.moon.types import START_CASH
from cryptogames.usercode import own_games

SHUFFLES, MOST_SHUFFLES = 1_000, 10_000
BARS = 30
UNUSUAL = 0.75  # a result is lucky or unlucky once this share of the shuffles lies to one side of it
LEVEL = 0.01  # results within this share are level, since each card rounds a price to the dollar

LABELS: dict[Kind, str] = {
    "bot": phrase("The same bot"),
    "opening": phrase("The same start"),
    "trades": phrase("The same trades"),
}
METHODS: dict[Kind, str] = {
    "bot": phrase("Every move here was the {bot} bot’s, so that bot played each shuffle itself."),
    "opening": phrase(
        "Nothing was traded by choice after the first card. So this asks: what if you start the same "
        "way, and then only draw?"
    ),
    "trades": phrase(
        "Nobody can replay a person’s thinking. So this asks: what if you make the same trades on the "
        "same turns, as far as you can afford them, whatever the prices?"
    ),
}
AS_LONG = phrase("Each shuffle lasts as many cards as this game did.")
RACED = phrase("Each shuffle is raced to its own end, as this game was.")
LUCKY = phrase("This looks lucky: the same play does worse on {worse} of other shuffles")
UNLUCKY = phrase("This looks unlucky: the same play does better on {better} of other shuffles")
ORDINARY = phrase(
    "An ordinary result: the same play does better on {better} of other shuffles, and worse on {worse}"
)
NO_LUCK = phrase("No luck either way: the same play ends about the same on every shuffle")
ANY_ORDER = phrase("The order of the cards made no difference: any luck was in which prices were dealt")
# A replay makes a person's trades whatever the prices, so it can only hint.
MAYBE_LUCKY = phrase(
    "This may be luck: reshuffle the cards, and the same trades do worse {worse} of the time"
)
MAYBE_UNLUCKY = phrase(
    "This may be bad luck: reshuffle the cards, and the same trades do better {better} of the time"
)
EITHER_WAY = phrase(
    "Reshuffle the cards, and the same trades do better {better} of the time, and worse {worse}"
)
TIMING = phrase("Any gap between that and this game may be luck or timing.")
NO_TIMING = phrase("Each card went back into the deck, so nobody could tell when a rise was coming.")
SAME_HISTORY = phrase(
    "The shuffles are this history's moves in other orders, so prices always end in about the same place: "
    "the luck of which stretch of prices was dealt is not counted."
)


class Endings(Struct, frozen=True):
    """Final wealth over the other shuffles. Nine in ten end between `low` and `high`."""

    label: str
    finding: str
    low: float
    median: float
    high: float
    lost: float  # the share that ended with less than the starting cash
    counts: tuple[int, ...]  # in each bar; the last also holds all that lie beyond it


class Luck(Struct, frozen=True):
    """One seat's result beside other shuffles. The sentences name nobody, so they suit a projector."""

    seat: Seat
    shuffles: int
    wealth: float  # in the real game
    beaten: float  # the share of shuffles that ended lower, counting a tie as half
    richest: float | None  # the share in which this play wins at its table, if all of that was replayed
    replayed: Kind
    verdict: str
    same: Endings  # under the game's own rules
    other: Endings  # without the floor; or, if there was none, for someone who never buys
    bar: float  # dollars to a bar, counting from 0
    method: str  # which question the replay answers


def luck(game: AnyGame, seat: Seat | None = None, shuffles: int | None = None, bots: Bots = None) -> Luck:
    """How one seat's way of playing fares on other shuffles. By default the winner's, or the leader's."""
    everyone = luck_of_all(game, shuffles, bots)
    if seat is not None:
        return everyone[whole("seat", seat, 0, game.players - 1)]
    return max(everyone, key=lambda each: (each.seat in game.winners(), each.wealth))


def luck_of_all(game: AnyGame, shuffles: int | None = None, bots: Bots = None) -> tuple[Luck, ...]:
    """`luck` for every seat, on the same shuffles. An unfinished game is taken as it stands."""
    if not isinstance(game, Moon):
        raise ValueError(
            f"Luck or skill needs a game of Bitcoin Moon!, such as table.game, not {game!r:.60}."
        )
    if find_spec("numpy"):
        from cryptogames.games.moon.replay_batch import replays

        usual = SHUFFLES
    else:
        replays, usual = replay_singly.replays, replay_singly.within_reach(game)
    shuffles = whole("shuffles", usual if shuffles is None else shuffles, 20, MOST_SHUFFLES)
    seats = plays(game, bots)
    contest = game.players > 1 and all(play.kind != "trades" for play in seats)
    # A race ends at a high. Beside shuffles that are cut off at the same card, most seats would look lucky.
    raced = contest and bool(game.options.target) and game.ending in ("target", "rounds")

    wins, same, _ = replays(game, seats, shuffles, True, raced)
    _, other, wiped_out = replays(
        game, seats if game.classic else [Play()] * game.players, shuffles, False, raced
    )

    def of(seat: Seat) -> Luck:
        wealth, mine, theirs = float(game.wealth()[seat]), same[seat], other[seat]
        kind, richest = seats[seat].kind, wins[seat] if contest else None
        today = [wealth] * len(mine)
        worse, better = _share_above(today, mine), _share_above(mine, today)
        reach = max(*_percentiles(mine, 97), *_percentiles(theirs, 97), wealth, START_CASH)
        bar = reach * 1.05 / BARS
        if game.classic:
            label, finding = (
                say("Without the floor"),
                say("A coin falls to nothing in {share} of shuffles.", share=_percent(wiped_out)),
            )
        else:
            label = say("Never buying anything")
            finding = say(
                "These rules have no floor to take away, so compare with keeping the cash. The replay "
                "beats that in {share} of shuffles.",
                share=_percent(_share_above(mine, theirs)),
            )
        return Luck(
            seat=seat,
            shuffles=shuffles,
            wealth=wealth,
            beaten=(1 + worse - better) / 2,
            richest=richest,
            replayed=kind,
            verdict=_verdict(game, kind, worse, better),
            same=_spread(say(LABELS[kind]), _at_the_table(richest), mine, bar),
            other=_spread(label, finding, theirs, bar),
            bar=bar,
            method=_method(game, seats[seat], raced),
        )

    return tuple(map(of, game.seats))


def _share_above(these: Iterable[float], those: Iterable[float]) -> float:
    """Of these results, the share that beat their fellow among those by more than rounding could."""
    return fmean(this - that > LEVEL * max(this, that) for this, that in zip(these, those, strict=True))


def _verdict(game: Moon, kind: Kind, worse: float, better: float) -> str:
    if not (worse or better):
        words = ANY_ORDER if game.deck.history else NO_LUCK
    elif worse >= UNUSUAL:
        words = MAYBE_LUCKY if kind == "trades" else LUCKY
    elif better >= UNUSUAL:
        words = MAYBE_UNLUCKY if kind == "trades" else UNLUCKY
    else:
        words = EITHER_WAY if kind == "trades" else ORDINARY
    return say(words, worse=_percent(worse), better=_percent(better))


def _method(game: Moon, play: Play, raced: bool) -> str:
    sentences = [METHODS[play.kind], RACED if raced else AS_LONG]
    if play.kind == "trades":
        sentences.append(NO_TIMING if game.independent and not game.classic else TIMING)
    if game.deck.history:
        sentences.append(SAME_HISTORY)
    name = own_games.label(play.bot or "")
    bot = name.lower() if say(name) == name else say(name)
    return " ".join(say(words, bot=bot) for words in sentences)


def _at_the_table(richest: float | None) -> str:
    if richest is None:
        return say("Only the cards change.")
    return say(
        "Replayed beside the others at this table, it wins in {share} of shuffles.", share=_percent(richest)
    )


def _spread(label: str, finding: str, wealth: Sequence[float], bar: float) -> Endings:
    low, median, high = _percentiles(wealth, 5, 50, 95)
    counts = Counter(min(int(ended // bar), BARS - 1) for ended in wealth)
    lost = fmean(ended < START_CASH for ended in wealth)
    return Endings(label, finding, low, median, high, lost, tuple(counts[column] for column in range(BARS)))


def _percentiles(values: Iterable[float], *places: int) -> list[float]:
    """Each is one of the values."""
    ranked = sorted(values)
    return [ranked[round(place / 100 * (len(ranked) - 1))] for place in places]


def _percent(share: float) -> str:
    """Never rounded to none or to all."""
    if 0 < share < 0.01:
        return say("under {share}", share=percent(0.01, 0))
    return say("over {share}", share=percent(0.99, 0)) if 0.99 < share < 1 else percent(share, 0)
