"""A log that says where something went wrong, and not to whom or with what."""

import logging
import os
import sqlite3
import sys
import traceback

DISCREET = "CRYPTOGAMES_DISCREET_LOG"  # in the environment, so that the worker knows


def _kind(error: BaseException) -> str:
    """An error's message may quote what a browser sent. The system's and SQLite's own words never do."""
    kind = type(error).__name__
    if isinstance(error, OSError) and error.errno:
        return f"{kind}: {os.strerror(error.errno)}"
    return f"{kind}: {getattr(error, 'sqlite_errorname', '')}" if isinstance(error, sqlite3.Error) else kind


def _without_text(value: object) -> object:
    if isinstance(value, BaseException):
        return _kind(value)
    return value if isinstance(value, int | float) else "…"


class DiscreetFormatter(logging.Formatter):
    """Keeps a message's own words, its numbers and its traceback's lines of code."""

    def format(self, record: logging.LogRecord) -> str:
        message = str(record.msg)
        if record.name == "asyncio":  # it writes a callback's arguments into the message itself
            message = "A task or a callback failed"
        elif isinstance(record.args, tuple) and record.args:
            message %= tuple(map(_without_text, record.args))
        lines = [f"{self.formatTime(record)} {record.levelname} {message}\n"]
        if record.exc_info and (error := record.exc_info[1]):
            lines += [*traceback.format_tb(error.__traceback__), _kind(error)]
        return "".join(lines).rstrip()


def be_discreet() -> None:
    """For this process, and for its worker."""
    os.environ[DISCREET] = "1"
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    sys.excepthook = lambda kind, error, trace: logging.critical("Stopped", exc_info=error)
