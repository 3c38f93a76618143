"""Python calls, written out as a person would lay them out. Every value is a literal, whatever is in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

WIDTH = 100
INDENT = "    "


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Call:
    function: str
    arguments: Sequence[object] = ()
    keywords: Mapping[str, object] = field(default_factory=dict)


def written(value: object, before: str = "", margin: str = "") -> str:
    """On one line if that fits, and otherwise with a line for each part."""
    parts: list[tuple[str, object]]
    match value:
        case Call(function, arguments, keywords):
            opening, closing = f"{function}(", ")"
            parts = [("", part) for part in arguments] + [
                (f"{name}=", part) for name, part in keywords.items()
            ]
        case list() | tuple():
            opening, closing, parts = "[", "]", [("", part) for part in value]
        case dict():
            opening, closing, parts = "{", "}", [(f"{_literal(key)}: ", part) for key, part in value.items()]
        case _:
            return margin + before + _literal(value)
    line = margin + before + opening + ", ".join(written(part, label) for label, part in parts) + closing
    if len(line) < WIDTH and "\n" not in line:
        return line
    lines = [written(part, label, margin + INDENT) + "," for label, part in parts]
    return "\n".join([margin + before + opening, *lines, margin + closing])


def _literal(value: object) -> str:
    if isinstance(value, Name):
        return value.name
    if isinstance(value, str):
        return '"' + "".join('\\"' if letter == '"' else repr(letter)[1:-1] for letter in value) + '"'
    return repr(value)
