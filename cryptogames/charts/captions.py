"""What every chart of prices says about where they came from."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from cryptogames.base.words import Said, say, told
from cryptogames.charts.chart import SIMULATED, Chart
from cryptogames.charts.style import colour, compact, day_name, ordinals, thinned, value_axis
from cryptogames.market.series import Prices
from cryptogames.market.stats import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def chart_of(
    series: Sequence[Prices], title: str, alt: str, draw: Callable[["Axes"], None], note: str = ""
) -> Chart:
    """A chart that credits each series and carries the badge if any of them is simulated."""
    badge = say(SIMULATED) if any(prices.simulated for prices in series) else ""
    sources = "; ".join(dict.fromkeys(say(prices.source) for prices in series if prices.source))
    span = period(series[0])
    credits = [f"{span[0].upper()}{span[1:]}.", say("Prices: {sources}.", sources=sources) if sources else ""]
    alt = f"{badge}. {alt}" if badge else alt
    return Chart(headline(title, series[0]), alt, draw, " ".join([note, *credits]).strip(), badge)


def headline(title: str, prices: Prices) -> str:
    """With a capital, unless it starts with a user's own name for the prices, such as "iShares"."""
    if not isinstance(prices.label, Said) and title.startswith(f"{short_name(prices)} "):
        return title
    return title[0].upper() + title[1:]


def short_name(prices: Prices) -> str:
    name = " ".join(told(prices.label).split())
    return name if len(name) <= 22 else name[:21] + "…"


def subject(prices: Prices) -> str:
    """The series as a title names it."""
    return say("made-up {name}", name=short_name(prices)) if prices.simulated else short_name(prices)


def period(prices: Prices) -> str:
    return say("{first} to {last}", first=day_name(prices.dates[0]), last=day_name(prices.dates[-1]))


def trace(axes: "Axes", prices: Prices, values: Floats, tint: str, dashes: str = "-") -> None:
    """A line if the closes are evenly spaced. Otherwise dots, since a line would invent what lay between."""
    x = ordinals(prices.dates)
    if prices.even:
        axes.plot(*thinned(x, values), dashes, color=colour(tint), linewidth=1.3)
    else:
        size = 6 if len(prices) < 100 else 2
        axes.plot(*thinned(x, values), "o", color=colour(tint), markersize=size, clip_on=False)


def price_axis(axes: "Axes", prices: Prices, values: Sequence[float] | Floats, log: bool) -> None:
    units = {"$": say("Price in dollars"), "": say("Price")}
    unit = units.get(prices.currency) or say("Price in {currency}", currency=prices.currency)
    unit = say("{unit} (log scale)", unit=unit) if log else unit
    sign = prices.currency if len(prices.currency) == 1 else ""
    value_axis(axes, values, unit, lambda value: compact(value, sign), log)
