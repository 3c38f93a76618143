"""Made-up prices for a site to be built with."""

from datetime import date, timedelta

from cryptogames.market.series import Prices


def daily(name, source):
    days = [date(2017, 1, 1) + timedelta(day) for day in range(600)]
    return Prices(days, [1000 + day for day in range(600)], name, source, currency="$")
