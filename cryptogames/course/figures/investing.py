"""Ordinary investing beside a coin: how often a year gained, what inflation did, and what a fee takes."""

from cryptogames.base.words import dollars, percent, say
from cryptogames.charts.chart import Chart
from cryptogames.charts.style import day_name
from cryptogames.course.figures.bars import Bar, bar_chart, credited
from cryptogames.market import landmarks

STAKE = 1_000


def one_year_holds() -> Chart:
    """How often buying on any day and selling a year later gained, and how bad the worst year was."""
    shares, coin = landmarks.HOLDS["SP500"], landmarks.HOLDS["BTC"]
    bars = [
        Bar(say("Stocks: years that gained"), shares.gained, percent(shares.gained), "up"),
        Bar(say("Bitcoin: years that gained"), coin.gained, percent(coin.gained), "up"),
        Bar(say("Stocks: the worst year lost"), -shares.worst, percent(-shares.worst), "down"),
        Bar(say("Bitcoin: the worst year lost"), -coin.worst, percent(-coin.worst), "down"),
    ]
    first, last = map(day_name, landmarks.HOLDS_BEGUN)
    title = say(
        "In a good decade for both, the worst year for stocks lost {shares}. Bitcoin’s lost {coin}",
        shares=percent(-shares.worst),
        coin=percent(-coin.worst),
    )
    note = say(
        "One-year holds begun on each day from {first} to {last}. Stocks are the S&P 500, without dividends "
        "or fees. A good decade for both, which promises nothing.",
        first=first,
        last=last,
    )
    return bar_chart(title, bars, 1, credited(note, landmarks.SHARES_SOURCE, landmarks.SOURCE))


def inflation() -> Chart:
    """What the stake could buy after some years as cash, and in a fund of stocks."""
    (first, before), (last, after) = landmarks.CONSUMER_PRICES.items()
    index = landmarks.YEARS["SP500"]
    cash = STAKE * before / after
    fund = cash * index[last].close / index[first].close
    bars = [
        Bar(say("At the end of {year}", year=first), STAKE, dollars(STAKE), "soft"),
        Bar(say("By {year}, kept as cash", year=last), cash, dollars(cash), "down"),
        Bar(say("By {year}, kept in stocks", year=last), fund, dollars(fund)),
    ]
    title = say(
        "By {last}, {stake:dollars} earning no interest bought what {cash:dollars} had in {first}. "
        "Stocks had unusually good years",
        first=first,
        last=last,
        stake=STAKE,
        cash=cash,
    )
    note = say(
        "What the money could buy, at the prices of December {year}. The cash earns no interest; a savings "
        "account would make up some of the loss. Stocks are the S&P 500 in unusually good years, without "
        "dividends, fees or taxes.",
        year=first,
    )
    return bar_chart(title, bars, fund, credited(note, landmarks.INFLATION_SOURCE, landmarks.SHARES_SOURCE))


def fees(fee: float = 0.01) -> Chart:
    """How much of a fund's final value a yearly fee takes. It is the same share whatever the fund earns."""
    if not 0 <= fee <= 0.2:
        raise ValueError(f"The yearly fee is a fraction from 0 to 0.2 (0.01 for 1%), not {fee}.")
    taken = {years: 1 - (1 - fee) ** years for years in (1, 10, 20, 40)}
    bars = [
        Bar(say("After {n} {n:year|years}", n=years), share, percent(share, 1, trimmed=True), "down")
        for years, share in taken.items()
    ]
    title = say(
        "Over 40 years, a fee of {fee} a year takes {share} of what you would have had",
        fee=percent(fee, 2, trimmed=True),
        share=percent(taken[40]),
    )
    note = say(
        "For one sum, left alone. This is arithmetic: the share is the same whether the fund rises or falls."
    )
    return bar_chart(title, bars, 1, note)
