"""One edit to a lesson. It names only what it changes, so the edits of two tabs add up."""

import secrets
from functools import reduce
from operator import getitem
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from cryptogames.base.words import Refused
from cryptogames.course.editing.document import TITLE, Document, Entry, EntryId

ARRANGEMENT = ("place", "dropped", "clash")


class Change(Struct, frozen=True):
    """With no path it adds the entry or, where `now` is None, takes it away."""

    serial: Annotated[int, Meta(ge=1, le=2**53)]  # rises with each of a tab's changes
    entry: EntryId
    path: Annotated[tuple[str | int, ...], Meta(max_length=8)]
    was: Any = None
    now: Any = None


def changed(document: Document, change: Change) -> Document:
    """Words that the tab had not seen, and has now written over, are kept in a dropped step of their own."""
    entries = {entry.id: entry for entry in document.entries}
    try:
        if not change.path and change.now is None:
            entries.pop(change.entry, None)
        elif not change.path:
            entries.setdefault(change.entry, msgspec.convert(change.now, Entry))
        else:
            stored = entries[change.entry]
            entries[stored.id] = _with_value(stored, change.path, change.now)
            seen = stored in (entries[stored.id], _with_value(stored, change.path, change.was))
            if not (seen or change.path[0] in ARRANGEMENT or stored.id == TITLE):
                other = replace(stored, id=secrets.token_hex(4), dropped=True, clash=True)
                entries[other.id] = other
        return Document(copy_of=document.copy_of, borrowed=document.borrowed, entries=(*entries.values(),))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Refused("That change no longer fits the lesson, which another tab may have changed.") from None


def _with_value(entry: Entry, path: tuple[str | int, ...], value: object) -> Entry:
    """None stands for the field's default."""
    plain = msgspec.json.decode(msgspec.json.encode(entry))
    holder = reduce(getitem, path[:-1], plain)
    if value is None:
        holder.pop(path[-1], None)
    else:
        holder[path[-1]] = value
    return msgspec.convert(plain, Entry)
