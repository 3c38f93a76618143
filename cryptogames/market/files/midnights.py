"""Tell a market's closing times from local midnights that were written in another time zone."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

from cryptogames.base.words import Said
from cryptogames.market.files.dates import spelled
from cryptogames.market.files.grids import Ambiguous, Cell
from cryptogames.market.files.numbers import size

EAST = timedelta(hours=14)  # No zone is further ahead of UTC.
_ZONE = re.compile(r":\d\d(?:\.\d+)? ?(?:Z|UTC|GMT|(?:UTC|GMT)?(?P<sign>[-+])(?P<h>\d\d):?(?P<m>\d\d)?)$")


def are_midnights(stamps: dict[datetime, Cell]) -> bool:
    """Whether these times are midnights further east, as 22:00 UTC is in Berlin, and so begin the next day.

    Unlike a market's closing times, those begin its weekdays, and follow that zone's summer time.
    """
    clocks, first = {moment.time() for moment in stamps}, min(stamps)
    if len(clocks) > 3 or max(clocks).hour < 10 or any(clock.minute % 15 for clock in clocks):
        return False
    zones = {moment: zone for moment, cell in stamps.items() if (zone := _ZONE.search(str(cell)))}
    behind = {moment: _minutes(zone) for moment, zone in zones.items() if zone["sign"] == "-"}
    has_offset = any(_minutes(zone) >= 60 for zone in zones.values())
    if all(moment.hour * 60 + moment.minute + behind.get(moment, 0) == 24 * 60 for moment in stamps):
        return True  # 19:00-05:00 is midnight in UTC.
    if has_offset and not behind:
        return False
    in_utc = not has_offset and (first in zones or size(stamps[first]) >= 1e8)
    has_weekends = any(moment.weekday() > 4 for moment in stamps)
    next_days = {(moment + EAST).date() for moment in stamps}
    would_have_weekends = any(day.weekday() > 4 for day in next_days)
    if len(next_days) < len(stamps) or (would_have_weekends and not has_weekends):
        return False
    become_weekdays = has_weekends and not would_have_weekends
    if become_weekdays and _too_late_to_close(clocks, in_utc):
        return True
    if not (in_utc or become_weekdays or len(clocks) > 1) or not _midnights_somewhere(list(stamps)):
        return False
    if in_utc and len(clocks) > 1:
        return True
    ask = Said("{it:quoted} may be a closing time or a local midnight. Which day?", it=stamps[first])
    raise Ambiguous(ask, "midnights", {spelled(first): False, spelled(first + EAST): True})


def _minutes(zone: re.Match[str]) -> int:
    return int(zone["h"] or 0) * 60 + int(zone["m"] or 0)


def _too_late_to_close(clocks: set[time], in_utc: bool) -> bool:
    """Markets that trade Sunday to Thursday close by 13:00 UTC, or between the hours and before 18:00."""
    late = all(clock.hour in (0, 22, 23) or clock == time(18, 30) for clock in clocks)
    return late or all(clock.hour >= (13 if in_utc and not clock.minute else 18) for clock in clocks)


def _midnights_somewhere(moments: list[datetime]) -> bool:
    return any(
        all(moment.replace(tzinfo=UTC).astimezone(zone).time() == time() for moment in moments)
        for zone in map(ZoneInfo, available_timezones())
    )
