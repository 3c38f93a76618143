"""A market's charts, as panels of plain data. Each title states what was found, bubble or none."""

from collections.abc import Sequence
from datetime import date

from cryptogames.base.words import dollars, percent, phrase, say
from cryptogames.debriefs.panels import Bar, Bars, Line, Lines
from cryptogames.games.bubble.findings import compare, shape, trailing
from cryptogames.games.bubble.types import ROUNDS, WORTH
from cryptogames.market import landmarks

NEAR, SMALL_BUBBLE = 0.1, 0.25  # of the worth
BITCOIN_PEAKS = (date(2017, 12, 16), date(2021, 11, 8))
BITCOIN_LOWS = (date(2015, 1, 14), date(2020, 3, 12))  # from which those rises began


def levels() -> tuple[tuple[str, float]]:
    return ((say("Worth {worth:dollars}", worth=WORTH), WORTH),)


def price_line(prices: Sequence[int], label: str = "") -> Line:
    return Line(label or say("Price"), tuple(range(len(prices) + 1)), (WORTH, *prices))


def verdict(prices: Sequence[int], volumes: Sequence[int]) -> str:
    found = shape(prices)
    times, over, under = found.peak / WORTH, (found.peak - WORTH) / WORTH, (WORTH - found.low) / WORTH
    title = phrase("No bubble: the price stayed within {near} of the worth")
    if not any(volumes):
        title = phrase("Nothing was traded, so the market set no price")
    elif found.crash:
        title = phrase("A bubble: the price reached {times:,.1f} times the worth, then fell {fall}")
    elif found.bubble:
        title = phrase(
            "A bubble: the price reached {times:,.1f} times the worth, and ended at {last:dollars}"
        )
    elif over > max(NEAR, under) and over >= SMALL_BUBBLE:
        title = phrase("A small bubble: the price peaked {over} above the worth")
    elif over > max(NEAR, under):
        title = phrase("No real bubble: the price peaked {over} above the worth")
    elif under > NEAR:
        title = phrase("No bubble: the price sank as far as {under} below the worth")
    shares = {"near": NEAR, "fall": found.fall, "over": over, "under": under}
    facts = {"times": times, "last": prices[-1] if prices else WORTH}
    return say(title, **facts, **{name: percent(share) for name, share in shares.items()})


def price_chart(prices: Sequence[int], volumes: Sequence[int]) -> Lines:
    """The worth, laid over the price."""
    note = say("Columns: tokens traded. No price was scripted.")
    return Lines(verdict(prices, volumes), note, [price_line(prices)], ROUNDS, levels(), volumes)


def experience_chart(first: Sequence[int], second: Sequence[int]) -> Lines:
    """Two markets with the same people."""
    rounds, before, now = compare(first, second)
    title = phrase("The second market peaked higher: {now:dollars}, against {before:dollars} in the first")
    if now < before:
        title = phrase("The second market peaked lower: {now:dollars}, against {before:dollars} in the first")
    elif now == before:
        title = phrase("Both markets peaked at {now:dollars}")
    finding = say(title, now=now, before=before)
    if not rounds:
        finding = say("The second market was stopped before its first round")
    elif len(first) != len(second):
        finding = say(
            "{finding} (up to round {rounds}, when one was stopped)", finding=finding, rounds=rounds
        )
    note = say("The bots are set to bid less the second time, so only people can show what experience does.")
    lines = [price_line(second, say("Second")), price_line(first, say("First"))]
    return Lines(finding, note, lines, ROUNDS, levels())


def forecast_chart(prices: Sequence[int], forecast: dict[int, float]) -> Lines:
    """Each round's forecast, beside the price that came. There must be one at least."""
    behind, moved = trailing(prices, forecast)
    title = phrase("Forecasts trailed the price in {behind} of {moved} {moved:move|moves}")
    if not moved:
        title = phrase("The price stood still in every round that had a forecast")
    elif 2 * behind <= moved:
        title = phrase("Forecasts kept up with the price in {ahead} of {moved} {moved:move|moves}")
    note = say("Each round’s middle forecast. It trails when it is too low in a rise, or too high in a fall.")
    lines = [price_line(prices), Line(say("Forecast"), tuple(forecast), tuple(forecast.values()))]
    facts = {"behind": behind, "ahead": moved - behind, "moved": moved}
    return Lines(say(title, **facts), note, lines, ROUNDS, levels())


def bitcoin_chart(prices: Sequence[int]) -> Bars:
    """The market's fall beside two of Bitcoin's, from real dated closes alone."""
    found, closes = shape(prices), landmarks.points("BTC")
    cycles = [cycle for cycle in landmarks.CYCLES if cycle.peak_day in BITCOIN_PEAKS]

    def close(day: date) -> str:
        return f"{dollars(closes[day])} ({day.isoformat()})"

    def bar(label: str, fall: float, *path: str) -> Bar:
        return Bar(label, fall, percent(-fall), " → ".join(path))

    bars = [bar(say("This market"), found.fall, *map(dollars, (WORTH, found.peak, found.trough)))]
    for low, cycle in zip(BITCOIN_LOWS, cycles, strict=True):
        path = map(close, (low, cycle.peak_day, cycle.trough_day))
        bars.append(bar(say("Bitcoin’s {year} peak", year=cycle.peak_day.year), cycle.fall, *path))
    first, second = (percent(cycle.fall) for cycle in cycles)
    title = phrase("Bitcoin fell {first} and {second}, but a coin has no known worth")
    note = say(
        "So this can’t show that its peaks were too high. It later passed both, then fell {latest} from "
        "October 2025 to June 2026. Daily closes: CoinMarketCap and CoinGecko.",
        latest=percent(landmarks.CYCLES[-1].fall),
    )
    return Bars(say(title, first=first, second=second), note, bars)
