"""Which student a typed name, a nickname or a hand-in's file name means."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import lru_cache

from msgspec import Struct

from cryptogames.class_lists.names import folded, words_of

SAME = 1.0  # every word, in any order
SHORTER = 0.9  # the given name and another word, and nothing else
LONGER = 0.85  # every word, and more
PART = 0.7  # nothing against it: one word, initials, or how words begin
NEAR = 0.69  # the most for a name that has something against it
LIKELY = 0.45
MOST_LIKELY = 5
MOST_LETTERS = 300
MOST_WORDS = 8
_ABOUT_THE_FILE = re.compile(r"\b(hand ?in|homework|copy of|entrega|tarea|deberes|copia de)\b")


class Match(Struct, frozen=True):
    """`likely` has the best first, and starts with `sure` where there is one."""

    sure: int | None
    likely: list[int]


def match(typed: str, candidates: Mapping[int, str]) -> Match:
    """Sure only of a name that fits one candidate in full, and that no other could have typed."""
    if (sure := sure_of(typed, candidates)) is not None:
        return Match(sure, [sure])
    scores = {key: likeness(listed, typed) for key, listed in candidates.items()}
    likely = sorted((key for key in scores if scores[key] >= LIKELY), key=lambda key: -scores[key])
    possible = [key for key in likely if scores[key] >= PART]
    return Match(None, likely[: max(MOST_LIKELY, len(possible))])


def sure_of(typed: str, candidates: Mapping[int, str]) -> int | None:
    """The same without the likely ones, which take far longer to find."""
    possible = {key: fit for key, listed in candidates.items() if (fit := _fit(listed, typed))}
    if SAME in possible.values():  # Ana Ruiz Gil is not the list's Ana Ruiz if she is on the list herself.
        possible = {key: fit for key, fit in possible.items() if fit != LONGER}
    return next(iter(possible)) if len(possible) == 1 and max(possible.values()) >= LONGER else None


def likeness(listed: str, typed: str) -> float:
    """From 0 to 1. Accents, case and the order of words do not count."""
    name, words = _listed_words(listed), _typed_words(typed[:MOST_LETTERS])
    return _fit(listed, typed) or (NEAR * _resemblance(name, words) if name and words else 0.0)


@lru_cache(maxsize=1024)
def _listed_words(listed: str) -> tuple[str, ...]:
    return tuple(words_of(listed[:MOST_LETTERS])[:MOST_WORDS])


def _fit(listed: str, typed: str) -> float:
    """At least `PART`, or else 0."""
    name, words = _listed_words(listed), _typed_words(typed[:MOST_LETTERS])
    if not name or not words:
        return SAME if listed.strip() and listed.strip() == typed.strip() else 0.0
    if list(name) == words or listed == typed:
        return SAME
    numbered = any(word.isdigit() for word in name)  # Otherwise the 2 of "Ash Alder 2" says nothing.
    missing, strange = name, []
    if (rest := _without("".join(words), name)) is not None:
        missing = rest
    else:
        for word in words:
            if (rest := _without(word, missing)) is not None:
                missing = rest
            elif numbered or not word.isdigit():
                strange.append(word)
    found = len(name) - len(missing)
    if not missing and not strange:
        return SAME
    if not missing:
        return LONGER if found > 1 else PART
    if found > 1 and name[0] not in missing and not strange:
        return SHORTER
    unspelled = [part for part in missing if not part.isdigit()]
    if (found or strange) and all(any(part.startswith(word) for part in unspelled) for word in strange):
        return PART + 0.1 * found / len(name)
    return 0.0


@lru_cache(maxsize=256)
def _typed_words(typed: str) -> list[str]:
    """Canvas and Moodle put the student's name before a number, and the file's own name after it."""
    if by_platform := re.search(r"([^/\\]+?)(_(?i:late))?_\d+_", typed):
        return words_of(by_platform[1])
    stem = re.sub(r"(?i)( ?\(\d+\))?\.(html?|txt|json|ipynb|pdf|zip|docx?|py)$", "", typed)
    if stem == typed:
        return words_of(typed)
    return _ABOUT_THE_FILE.sub("", folded(stem)).split()


@lru_cache(maxsize=4096)
def _without(letters: str, name: tuple[str, ...]) -> tuple[str, ...] | None:
    """The words of a name that are left after spelling these letters with whole ones, if that can be done."""
    if not letters:
        return name
    for place, word in enumerate(name):
        if letters.startswith(word):
            rest = _without(letters.removeprefix(word), name[:place] + name[place + 1 :])
            if rest is not None:
                return rest
    return None


def _resemblance(name: tuple[str, ...], words: list[str]) -> float:
    """For slips of the finger, and nicknames with a name inside."""

    def ratio(one: str, other: str) -> float:
        alike = SequenceMatcher(None, one, other).ratio()
        return alike if alike >= 0.7 else 0.0

    closest = sorted(max(ratio(part, word) for word in words[: 2 * MOST_WORDS]) for part in name)
    best, second = closest[-1], closest[-2] if len(closest) > 1 else 0.0
    run_together = "".join(words)
    orders = ("".join(name), "".join(name[1:] + name[:1]))
    return max(0.8 * best + 0.2 * second, *(0.9 * ratio(order, run_together) for order in orders))
