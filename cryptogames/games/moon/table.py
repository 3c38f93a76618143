"""Bitcoin Moon! at a table: its new-game form, its pace, and the class's screen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from random import Random, SystemRandom
from typing import Any

from cryptogames.base.words import Refused, dollars, phrase, say
from cryptogames.debriefs.scenes import (
    Crash,
    Figure,
    News,
    Scene,
    count_of,
    crash_moment,
    direction,
    latest_crash,
)
from cryptogames.games.moon.bots import BOTS
from cryptogames.games.moon.deck import BUILT_IN, Deck, conversions, history_deck
from cryptogames.games.moon.options import load
from cryptogames.games.moon.rules import Moon
from cryptogames.games.moon.types import RULES, Buy, Draw, MoonView, Ready
from cryptogames.market.series import Prices, as_day
from cryptogames.spec import Answers, Field, Note, Pace, Progress, Setting, Spec, Uploads, Watched

SURPRISE = timedelta(days=730)
BOTS_SECONDS = 2.1  # for a round of all the bots
HISTORY_ROUNDS = 15
LEAGUE_ROUNDS = 15
FEWEST_HISTORY_CARDS = 24
MOST_HEADLINES = 3
USUAL_COINS = {"btc": "BTC", "alt": "ETH"}

_ROUNDS = (
    ("rounds 5", phrase("5 rounds")),
    ("rounds 10", phrase("10 rounds")),
    ("rounds 15", phrase("15 rounds")),
    ("rounds 20", phrase("20 rounds")),
    ("rounds 30", phrase("30 rounds")),
)
_MINUTES = (
    ("minutes 5", phrase("5 minutes")),
    ("minutes 10", phrase("10 minutes")),
    ("minutes 15", phrase("15 minutes")),
    ("minutes 30", phrase("30 minutes")),
)
_TARGETS = (
    ("target 250000", phrase("First to $250,000")),
    ("target 500000", phrase("First to $500,000")),
    ("target 1000000", phrase("First to $1,000,000")),
    ("target 2000000", phrase("First to $2,000,000")),
)
_DECKS = (
    ("standard", phrase("Standard: big swings both ways, with a little more up than down")),
    ("bull", phrase("Bull market: many rises, and a few sharp drops")),
    ("bear", phrase("Bear market: many falls, and a few sharp rallies")),
    ("wild", phrase("Wild: the standard news, with much bigger swings")),
    ("history", phrase("History: a stretch of the past")),
    ("file", phrase("A deck of mine…")),
)


def form() -> list[Field]:
    from cryptogames.market.history import tickers

    rules = (
        ("classic", phrase("Classic: a price floor, free rigs")),
        ("realistic", phrase("Realistic: no floor, fees and bills")),
    )
    draws = (
        ("independent", phrase("Each goes back before the next is drawn")),
        ("deck", phrase("Used cards stay out: the deck remembers")),
    )
    series = (*tickers().items(), ("file", phrase("A price file of mine…")))
    shuffled, past = {"deck": (*BUILT_IN, "file")}, {"deck": ("history",)}
    starters = phrase("TOML, CSV or .xlsx. The page “Make your own deck” has starters to edit.")
    trendless = phrase(
        "The realistic rules turn dollars into percentages and take out the trend, even Bull’s and Bear’s."
    )
    source = phrase("Until real prices are downloaded or added, two made-up coins stand in, with no dates.")
    if _kept(*USUAL_COINS.values()):
        source = phrase("Both coins need real daily prices, downloaded or added.")
    surprise = phrase("Leave both dates empty for a surprise two years.")
    return [
        Field("deck", phrase("Deck"), "choice", "standard", _DECKS),
        Field("deck_file", phrase("Deck file"), "file", hint=starters, when={"deck": ("file",)}),
        Field("rules", phrase("Rules"), "choice", "classic", rules, trendless, shuffled),
        Field("draw", phrase("Cards"), "choice", "independent", draws,
              when={**shuffled, "rules": ("realistic",)}),
        Field("classic", phrase("Length"), "choice", "target 1000000", _TARGETS + _ROUNDS + _MINUTES,
              when={**shuffled, "rules": ("classic",)}),
        Field("realistic", phrase("Length"), "choice", "rounds 15", _ROUNDS + _MINUTES,
              when={**shuffled, "rules": ("realistic",)}),
        Field("btc", phrase("Bitcoin follows"), "choice", USUAL_COINS["btc"], series, source, past),
        Field("btc_file", phrase("Bitcoin's price file"), "file", when={**past, "btc": ("file",)}),
        Field("alt", phrase("Altcoin follows"), "choice", USUAL_COINS["alt"], series, when=past),
        Field("alt_file", phrase("Altcoin's price file"), "file", when={**past, "alt": ("file",)}),
        Field("start", phrase("From"), "date", hint=surprise, when=past),
        Field("end", phrase("To"), "date", when=past),
    ]  # fmt: skip


def setting(answers: Answers, uploads: Uploads, players: int) -> Setting:
    if answers["deck"] == "history":
        return Setting({"deck": _history(answers, uploads, players)})
    deck = _own_deck(uploads) if answers["deck"] == "file" else answers["deck"]
    options: dict[str, object] = {"deck": deck, "rules": answers["rules"]}
    notes: tuple[Note, ...] = ()
    if answers["rules"] == "realistic":
        options["draw"], notes = answers["draw"], conversions(deck) if isinstance(deck, Deck) else ()
    limit, amount = answers[answers["rules"]].split()
    if limit == "minutes":
        return Setting(options | {"rounds": 200}, minutes=int(amount), notes=notes)
    return Setting(options | {limit: int(amount)}, notes=notes)


def in_league(options: dict[str, Any]) -> dict[str, Any]:
    """A race between weak bots would last 200 rounds, and a league has thousands of games."""
    race = options.get("rules") != "realistic" and getattr(options.get("deck"), "unit", "") != "percent"
    return {"rounds": LEAGUE_ROUNDS} | options if race else options


def profile(deck: object) -> object:
    from cryptogames.games.moon.profile import profile

    return profile(load({"deck": deck})["deck"])


def _own_deck(uploads: Uploads) -> Deck:
    from cryptogames.games.moon.deck_files import read_upload

    if "deck_file" not in uploads:
        raise Refused("Choose a deck file, or pick one of the listed decks.")
    return read_upload(uploads["deck_file"].name, uploads["deck_file"].data)


def _kept(*tickers: str) -> bool:
    """Whether there are real prices for any of these."""
    from cryptogames.market import store

    return any(map(store.entries, tickers))


def _history(answers: Answers, uploads: Uploads, players: int) -> Deck:
    from cryptogames.market import made_up

    chosen = [answers[coin] for coin in USUAL_COINS]
    real = "file" in chosen or _kept(*chosen, *USUAL_COINS.values())
    days = [as_day(day) for day in (answers["start"], answers["end"]) if day]
    if real or days:
        btc, alt = (_series(answers[coin], uploads, f"{coin}_file") for coin in USUAL_COINS)
    else:
        btc, alt = made_up.coin(), made_up.other_coin()
    cards = max(players * HISTORY_ROUNDS, FEWEST_HISTORY_CARDS)
    first, last = max(btc.dates[0], alt.dates[0]), min(btc.dates[-1], alt.dates[-1])
    if answers["start"] or answers["end"] or last - first <= SURPRISE:
        return history_deck(btc, alt, answers["start"], answers["end"], cards)
    start = first + timedelta(SystemRandom().randint(0, (last - first - SURPRISE).days))
    return history_deck(btc, alt, start, start + SURPRISE, cards)


def _series(choice: str, uploads: Uploads, field: str) -> Prices:
    from cryptogames.market.files.grids import Ambiguous
    from cryptogames.market.files.reading import read_prices
    from cryptogames.market.history import history

    if choice != "file":
        prices = history(choice)
        if prices.landmarks:
            prices.need_daily(phrase("A history deck needs daily closes."))
        return prices
    if field not in uploads:
        raise Refused("Choose a price file, or pick one of the listed series.")
    try:
        return read_prices(uploads[field].data, name=uploads[field].name)
    except Ambiguous as doubt:
        raise Refused(
            "{doubt} Mend the file, or answer that in the market lab and keep it.", doubt=doubt.question
        ) from None


def pace(view: MoonView, timed: bool) -> Pace:
    return Pace((view.turn, view.phase, len(view.points)))


def think(bot: str, view: MoonView, rng: Random) -> float:
    """The bots share a short wait, since their cards stay on the screen. Each pauses once in its turn."""
    trading = view.log and view.log[-1].seat == view.turn and view.log[-1].kind in ("buy", "sell", "rig")
    return 0.02 if trading or view.phase == "paying" else BOTS_SECONDS / max(len(view.wallets) - 1, 3)


def realistic(game: Moon) -> dict[str, Any]:
    """The same deck under the realistic rules. A race to a target gets their usual length."""
    rounds = None if game.rounds == RULES["classic"].rounds else game.rounds
    return {"rules": "realistic", "target": None, "rounds": rounds, "draw": None}


def progress(view: MoonView) -> Progress:
    done = max(len(view.points) - 1, 0) // len(view.wallets)
    if view.phase == "opening":
        return Progress(0, say("Opening"))
    if view.target and view.rounds > 50:  # a race, whose length nobody knows
        return Progress(done / (done + 10), say("Round {round}", round=view.round), done)
    return Progress(
        done / view.rounds, say("Round {round} of {rounds}", round=view.round, rounds=view.rounds), done
    )


def prices(view: MoonView) -> dict[str, list[int]]:
    return {
        "Bitcoin": [point.btc for point in view.points] or [view.prices["BTC"]],
        "Altcoin": [point.alt for point in view.points] or [view.prices["ALT"]],
    }


def crashes(view: MoonView) -> dict[str, Crash]:
    """The latest of each coin that has had one."""
    return {coin: crash for coin, path in prices(view).items() if (crash := latest_crash(path))}


def _holds_coins(game: Moon, seat: int, cards: int) -> bool:
    """As things stood before any later card, since a rush to sell would tell the slow what comes."""
    if cards >= game.drawn:
        return any(game.holdings[seat].coins.values())
    held = Counter[str]()
    drawn = 0
    for event in game.log(None):
        if event.kind == "draw":
            drawn += 1
        if drawn > cards:
            break
        if event.seat == seat and event.kind in ("buy", "mine"):
            held[event.facts["coin"]] += event.facts["n"]
        elif event.seat == seat and event.kind == "sell":
            held[event.facts["coin"]] -= event.facts["n"]
        elif event.kind == "price" and not event.facts["price"]:
            del held[event.facts["coin"]]
    return held.total() > 0


def _headline(table: Watched, source: str) -> News:
    view: MoonView = table.game.view(None)
    if view.card is None:
        return News("none", source, say("News is coming, good or bad. Will you buy?"), "news")
    card = view.card
    headline = card.headline if card.headline in view.own_words else say(card.headline)
    key = f"{source} {table.game.drawn}"
    return News(key, source, headline, card.topic or "news", direction(0, card.btc + card.alt))


def scene(tables: Sequence[Watched]) -> Scene:
    """One market as far as its slowest student has seen it, or else the latest news of several."""
    slowest = min((table for table in tables if table.awaited), key=lambda table: table.game.drawn)
    view: MoonView = slowest.game.view(None)
    one_market = len({table.game.seed for table in tables}) == 1
    holders = [
        seat
        for table in tables
        for seat in table.students
        if _holds_coins(table.game, seat, slowest.game.drawn if one_market else table.game.drawn)
    ]
    in_coins = count_of(len(holders), sum(len(table.students) for table in tables), say("hold coins"))
    if not one_market:
        latest = sorted(tables, key=lambda table: -_last_draw(table.game))[:MOST_HEADLINES]
        news = [_headline(table, say("Table {number}", number=table.number)) for table in latest]
        return Scene(say("Each table has its own news"), news=news, figures=[in_coins])
    quotes = [
        Figure(dollars(path[-1]), coin, direction(path[-2:][0], path[-1]))
        for coin, path in prices(view).items()
    ]
    crashed = max(crashes(view).items(), key=lambda found: found[1].at, default=None)
    return Scene(
        progress(view).words,
        say("Game prices, as far as everyone has seen them."),
        news=[_headline(slowest, "")],
        figures=[*quotes, in_coins],
        moment=crash_moment(crashed[1], crashed[0]) if crashed else None,
    )


def _last_draw(game: Moon) -> int:
    return next((step.at for step in reversed(game.steps) if step.move == Draw()), 0)


def rehearsal(real: Moon) -> Iterator[Moon]:
    game = Moon(1, seed=731_923, rules=real.options.rules, rounds=10)
    yield game
    for move in (Buy("BTC"), Ready(), Draw()):
        game.play(0, move)
        yield game


SPEC = Spec(
    game=Moon,
    title=phrase("Bitcoin Moon!"),
    bots=BOTS,
    opponents=("holder", "miner", "dip_buyer"),
    form=form,
    setting=setting,
    pace=pace,
    think=think,
    twists={"realistic": realistic},
    load=load,
    profile=profile,
    props=lambda view: {"crashes": crashes(view)},
    renderer="games/moon/index.js",
    debrief=f"{__package__}.debrief",
    paper=f"{__package__}.paper",
    about=phrase("Trade and mine through a market’s ups and downs."),
    order=1,
    lesson="Volatility",
    class_answers={"classic": "rounds 15", "realistic": "rounds 10"},
    one_market=True,
    plays_out=True,
    spoiler="history",
    progress=progress,
    benchmarks=("cash", "holder"),
    in_league=in_league,
    prices=prices,
    projected=scene,
    rehearsal=rehearsal,
    talk=(
        phrase("Was the best result skill or luck? How could you tell?"),
        phrase("When prices fell, what did you do? What did you want to do?"),
        phrase("What does this game give you that a real market would not?"),
    ),
)
