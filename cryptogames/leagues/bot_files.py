"""The .py file that a student hands in: a heading that says whose it is, and then the bot."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

from cryptogames.base.words import Refused

FORMAT = 1
LONGEST_NAME = 60
HEADING = re.compile(r"#\s*Student:(.+)\s+#\s*Made:(.+)")


class BotFileHeading(NamedTuple):
    student: str = ""
    made: str = ""  # in UTC, and written so that a later time is greater


class BotFile(NamedTuple):
    name: str
    text: str


def bot_file(student: str, code: str) -> BotFile:
    student = tidy_name(student)
    if not student:
        raise Refused("Type your name first, so that your teacher knows whose bot it is.")
    heading = (
        f"# A bot for the cryptogames league, format {FORMAT}\n"
        f"# Student: {student}\n"
        f"# Made: {datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC\n"
    )
    stem = re.sub(r'[\\/:*?"<>|]', "_", student).lstrip(".")
    return BotFile(f"{stem} - bot.py", f"{heading}\n{code}")


def read_heading(text: str) -> BotFileHeading:
    """Empty for a file that has none."""
    found = HEADING.search(text[:1000])
    return BotFileHeading(*map(tidy_name, found.groups())) if found else BotFileHeading()


def tidy_name(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name.split())))[:LONGEST_NAME].strip()
