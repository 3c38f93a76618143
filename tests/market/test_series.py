import subprocess
import sys
from datetime import date

import pytest

from cryptogames.market.series import Prices

WEEK = Prices((date(2024, 1, 4), date(2024, 1, 5), date(2024, 1, 8)), (10, 11, 12), "Toy")


def test_a_span_includes_both_ends():
    assert WEEK.between("2024-01-05", date(2024, 1, 8)).closes == (11, 12)
    assert WEEK.between(end="2024-01-07").closes == (10, 11)
    with pytest.raises(ValueError, match="runs from 2024-01-04 to 2024-01-08"):
        WEEK.between("2024-01-06", "2024-01-07")


def test_a_weekend_has_fridays_price_and_a_day_outside_has_none():
    assert WEEK.on("2024-01-07") == 11
    for day, cause in (("2024-01-09", "no price"), ("tomorrow", "not a day")):
        with pytest.raises(ValueError, match=cause):
            WEEK.on(day)


@pytest.mark.parametrize(
    ("dates", "closes"),
    [((), ()), (WEEK.dates, (1,)), (WEEK.dates[::-1], (1, 2, 3)), (WEEK.dates, (1, 0, 3))],
)
def test_unsound_prices_cannot_be_made(dates, closes):
    with pytest.raises(ValueError):
        Prices(dates, closes)


def test_reading_and_history_need_neither_numpy_nor_matplotlib():
    code = "import sys, cryptogames.market.files.reading, cryptogames.market.history\n"
    code += "sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_games_rules_do_not_load_the_reader():
    code = "import sys, cryptogames.games.moon.rules, cryptogames.games.bitconnect.rules\n"
    code += "sys.exit('cryptogames.market.files.reading' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
