"""People's names, as lists write them."""

import re
import unicodedata

_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_SUFFIX = re.compile(r"(?i)(jr|sr|ii|iii|iv)\.?")
_BULLET = re.compile(r"^(\d{1,3}(\s*[.)\-–:]+\s*|\s+)|[-–•*·]\s+|•)(?=[^\W\d])")
_EMAIL = re.compile(r"\s[<(]?[^\s@]+@[^\s@]+\.[^\s@]+$")


def words_of(text: str) -> list[str]:
    """The words and numbers of a name or a heading, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", re.sub("['’‘`´ʼ]", "", text)).casefold().translate(_PLAIN_LETTERS)
    plain = "".join(letter for letter in letters if not unicodedata.category(letter).startswith("M"))
    return re.findall(r"[^\W\d_]+|\d+", plain)


def folded(text: str) -> str:
    return " ".join(words_of(text))


def has_letters(text: str) -> bool:
    return any(letter.isalpha() for letter in text)


def could_be_name(text: str) -> bool:
    name = bare(text)
    return has_letters(name) and not re.search(r"[\d@]", name)


def bare(name: str) -> str:
    """A name without the number or bullet that was typed before it, or an address after it."""
    return _EMAIL.sub("", _BULLET.sub("", name)).strip(" ,;")


def halves(name: str) -> tuple[str, str] | None:
    """What stands before and after the comma of "Alder, Ash". The comma of "Ash Alder, Jr." is not one."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, name.split(","))):
        if parts and _SUFFIX.fullmatch(part):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    return (parts[0], " ".join(parts[1:])) if len(parts) > 1 else None
