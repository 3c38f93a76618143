"""What rooms, students and bots are called."""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import cycle

from cryptogames.base.words import Refused
from cryptogames.classroom.limits import LONGEST_FULL_NAME, LONGEST_NICKNAME, LONGEST_ROOM_NAME
from cryptogames.spec import Spec
from cryptogames.tables.dealer import Player
from cryptogames.usercode.own_games import label

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowels, a code spells nothing
CODE_LENGTH = 6
OWN_CODE_LENGTH = 9  # at a wrong code a second, one of 200 students' is hit once in 80 years
# They read alike in English and Spanish.
ANIMALS = ("Puma", "Koala", "Panda", "Llama", "Orca", "Jaguar", "Iguana", "Alpaca", "Cobra", "Impala")
JOINERS = "\u200c\u200d"  # emoji and some scripts need these
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that show nothing
MOST_MARKS = 4  # accents in a row; more would spill over other people's names


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def is_own_code(typed: str) -> bool:
    return len(code := read_code(typed)) == OWN_CODE_LENGTH and set(code) <= set(LETTERS)


def made_up(student: int) -> str:
    """What classmates' phones and the projector call a student of a class list."""
    return f"{ANIMALS[student % len(ANIMALS)]} {student}"


def read_code(typed: str) -> str:
    """Case, spaces and dashes don't matter."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def _visible(typed: str) -> str:
    kept, marks = [], 0
    for letter in unicodedata.normalize("NFC", " ".join(typed.split())):
        kind = unicodedata.category(letter)
        marks = marks + 1 if kind[0] == "M" else 0
        hidden = letter in BLANKS or (kind in ("Cc", "Cf", "Cs", "Co") and letter not in JOINERS)
        if not hidden and marks <= MOST_MARKS:
            kept.append(letter)
    return " ".join("".join(kept).split())


def read_room_name(typed: str) -> str:
    if len(name := _visible(typed)) > LONGEST_ROOM_NAME:
        raise Refused("A room’s name has at most {n} characters.", n=LONGEST_ROOM_NAME)
    return name


def read_full_name(typed: str) -> str:
    if not likeness(name := _visible(typed)) or len(name) > LONGEST_FULL_NAME:
        raise Refused("A name has 1 to {n} characters.", n=LONGEST_FULL_NAME)
    return name


def read_nickname(typed: str) -> str:
    """A nickname with nothing invisible in it."""
    if not likeness(name := _visible(typed)):
        raise Refused("Choose a nickname, so that your table knows who you are.")
    if len(name) > LONGEST_NICKNAME:
        raise Refused("A nickname has at most {n} characters.", n=LONGEST_NICKNAME)
    if is_own_code(name):
        raise Refused("That looks like a student’s own code. Choose another nickname.")
    if likeness(name) in ("you", "tú"):
        raise Refused("“You” would confuse everyone else. Choose another nickname.")
    return name


def likeness(name: str) -> str:
    """Two nicknames that share this would be taken for each other."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    shown = (letter for letter in letters if letter not in JOINERS and not letter.isspace())
    return "".join(shown).lstrip("".join(x for x in letters if unicodedata.category(x)[0] == "M"))


def players(spec: Spec, names: Sequence[str | None]) -> list[Player]:
    """A table's players, with a bot wherever there is no name. Each seat always has the same bot."""
    seen: Counter[str] = Counter()
    seated = []
    for name, bot in zip(names, cycle(spec.usual_bots), strict=False):
        if name is None:
            seen[bot] += 1
            number = f" {seen[bot]}" if seen[bot] > 1 else ""
            seated.append(Player(label(bot) + number, bot))
        else:
            seated.append(Player(name))
    return seated
