"""The charts and the activities that the editor offers, each as a step that is ready to add."""

from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from cryptogames.base.words import phrase
from cryptogames.charts.controls import Choice, Slider
from cryptogames.course import making
from cryptogames.course.activities.coins import best_known
from cryptogames.course.activities.gifts import features
from cryptogames.course.figures.drawing import CHARTS
from cryptogames.course.figures.markets import PERIODS
from cryptogames.course.steps import Answers, AnyStep, Coins, Market, Plot


class Offer(NamedTuple):
    title: str
    step: AnyStep


def _share(label: str, low: float, high: float, value: float, step: float = 0.05) -> Slider:
    return Slider(label, low, high, value, step, "{:.0%}" if step >= 0.01 else "{:.1%}")


def _described() -> dict[str, tuple[str, dict[str, Any]]]:
    """By a chart's name: what it is called, and its controls."""
    markets = {"Bitcoin": "BTC", "Ethereum": "ETH", phrase("US stocks"): "SP500"}
    counts = {phrase("After the crash"): False, phrase("Years later"): True}
    return {
        "bear_markets": (
            phrase("Bear markets"),
            {
                "fall": _share(phrase("Count falls of at least"), 0.1, 0.8, 0.2),
                "coin": Choice(phrase("Market"), markets),
            },
        ),
        "bulls_and_bears": (phrase("Bulls and bears"), {}),
        "climb_back": (phrase("The climb back"), {"fall": _share(phrase("The fall"), 0.05, 0.95, 0.8)}),
        "big_falls": (phrase("Bitcoin’s big falls"), {}),
        "crowd": (
            phrase("Following the crowd"),
            {
                "fomo": Slider(phrase("FOMO (0 is none)"), 0, 2, 1, 0.25),
                "later": Choice(phrase("Count the losers"), counts),
            },
        ),
        "one_year_holds": (phrase("Holding for a year"), {}),
        "inflation": (phrase("Inflation"), {}),
        "fees": (phrase("Fees"), {"fee": _share(phrase("Yearly fee"), 0.001, 0.02, 0.01, 0.001)}),
        "beside_shares": (phrase("Bitcoin beside stocks"), {}),
        "seesaw": (phrase("The seesaw"), {"swing": _share(phrase("Size of each swing"), 0, 0.6, 0.3)}),
        "savings": (phrase("Savings"), {"in_bitcoin": _share(phrase("Share in Bitcoin"), 0, 1, 0.5)}),
        "baskets": (phrase("Spreading out"), {"period": Choice(phrase("When"), PERIODS.keys())}),
        "borrowing": (phrase("Borrowing to buy"), {"times": Slider(phrase("Times your stake"), 1, 100, 10)}),
        "promise": (
            phrase("A promised return"),
            {"monthly": _share(phrase("Promised each month"), 0.01, 0.4, 0.4, 0.01)},
        ),
        "collapse": (
            phrase("A coin’s collapse"),
            {"coin": Choice(phrase("Coin"), {"BitConnect": "BCC", "LUNA": "LUNA", "FTT": "FTT"})},
        ),
        "luck_or_skill": (
            phrase("Luck or skill?"),
            {"games": Choice(phrase("Games played"), [1, 10, 100, 1000], 1000)},
        ),
        "who_loses": (phrase("Who loses?"), {"rules": Choice(phrase("Rules"), ["realistic", "classic"])}),
        "after_a_fall": (phrase("After a fall"), {}),
        "one_year": (phrase("One year’s prices"), {"year": Slider(phrase("Year"), 1, 9, 6)}),
        "next_year": (phrase("A tuned bot’s next year"), {"year": Slider(phrase("Tune on year"), 1, 9, 6)}),
        "two_cards": (
            phrase("Why two cards share one coin"),
            {"slope": Slider(phrase("Slope"), 0, 4, 2), "height": Slider(phrase("Height"), 0, 4, 1)},
        ),
    }


@cache
def charts() -> list[Offer]:
    def step(name: str, controls: dict[str, Any]) -> Plot:
        return replace(making.undrawn_plot(CHARTS[name], controls), chart=name)

    return [Offer(title, step(name, controls)) for name, (title, controls) in _described().items()]


def activities() -> list[Offer]:
    return [
        Offer(phrase("The coin quiz"), Coins(best_known(7))),
        Offer(phrase("The hidden market"), Market()),
        Offer(phrase("Find the gifts"), making.gifts(features())),
        Offer(phrase("Run a Ponzi scheme"), making.ponzi({})),
        Offer(phrase("Hand in"), Answers(only="alone")),
    ]
