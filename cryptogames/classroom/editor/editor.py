"""One lesson, open in one tab's editor."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from cryptogames.base import language
from cryptogames.classroom.editor.review import Review, review
from cryptogames.classroom.editor.shelf import Shelf
from cryptogames.classroom.lesson.drawings import Drawings, LatestDrawing
from cryptogames.course import steps
from cryptogames.course.activities import coins
from cryptogames.course.editing import building, gallery, texts
from cryptogames.course.notebooks import pictures
from cryptogames.course.questions import LONGEST_TEXT, MOST_CHOICES, OURS_SETTLED_BY_PLAY
from cryptogames.course.recording import MOST_STEPS
from cryptogames.games.match.deck import coins as all_coins
from cryptogames.market.ponzi import LIMITS

log = logging.getLogger(__name__)

ANY_PRICES = object()  # a thumbnail is drawn once for every teacher


def offers() -> dict[str, Any]:
    """What can be added, and within what limits."""
    return {
        "charts": [offer._asdict() for offer in gallery.charts()],
        "activities": [offer._asdict() for offer in gallery.activities()],
        "coins": [coin.ticker for coin in all_coins()],
        "settled_by_play": OURS_SETTLED_BY_PLAY,
        "limits": {
            "title": steps.LONGEST_TITLE,
            "question": LONGEST_TEXT,
            "choices": MOST_CHOICES,
            "exit": building.MOST_EXIT_QUESTIONS,
            "minutes": building.MOST_MINUTES,
            "text": texts.LONGEST,
            "picture": pictures.LARGEST,
            "steps": MOST_STEPS,
            "fewest_coins": coins.FEWEST,
            "ponzi": LIMITS,
        },
    }


class Editor:
    def __init__(
        self, shelf: Shelf, name: str, drawings: Drawings, spoken: str, refresh: Callable[[], None]
    ) -> None:
        self.name, self.kept = name, shelf.get(name)
        self.reviewing: asyncio.Task[None] | None = None
        self._shelf, self._drawings, self._spoken, self._refresh = shelf, drawings, spoken, refresh
        self._latest = {
            "board": LatestDrawing(drawings, "board", refresh),
            "phone": LatestDrawing(drawings, "phone", refresh),
        }
        self._offers = offers()
        self._chosen, self._in_gallery = "", False
        self._setting: tuple[int, ...] | None = None
        self._review: Review | None = None
        self._prices = object()
        self._review_soon()

    def reload(self) -> None:
        self.kept = self._shelf.get(self.name)
        self._review_soon()

    def look(self, entry: str, setting: tuple[int, ...] | None, in_gallery: bool) -> None:
        self._setting, self._in_gallery = setting, in_gallery
        if entry != self._chosen:
            self._chosen = entry
            self._review_soon()

    def _review_soon(self) -> None:
        if self.reviewing is None or self.reviewing.done():
            self.reviewing = asyncio.get_running_loop().create_task(self._keep_reviewing())

    async def _keep_reviewing(self) -> None:
        """Off the loop, and one at a time, so that typing holds up no class."""
        reviewed = None
        while reviewed != (self.kept.document, self._chosen):
            reviewed = self.kept.document, self._chosen
            try:
                with language.speaking(self._spoken):
                    self._review = await asyncio.to_thread(review, *reviewed)
            except Exception:
                log.exception("A lesson in the editor could not be shown")
                self._review = Review({}, {}, self._chosen, [], [], None)
            self._refresh()

    def state(self) -> dict[str, Any]:
        """Beside the entries."""
        kept, reviewed = self.kept, self._review
        shown = {name: getattr(reviewed, name, None) for name in Review._fields if name != "step"}
        return shown | {
            "name": self.name,
            "source": kept.source,
            "link": kept.secret and f"{self.name}.{kept.secret}",
            "applied": kept.applied,
            "offers": self._offers,
            "drawn": self._drawn(reviewed.step) if reviewed else None,
            "thumbnails": self._thumbnails() if self._in_gallery else None,
        }

    def _drawn(self, step: steps.AnyStep | None) -> dict[str, Any] | None:
        if not isinstance(step, (steps.Plot, steps.Ponzi)):
            return None
        setting = steps.first_setting(step) if self._setting is None else self._setting
        try:
            steps.check_setting(step, setting)
        except ValueError:  # it is for the step that is about to be shown
            setting = steps.first_setting(step)
        drawn = {size: latest.show(step, setting, self._prices)[1] for size, latest in self._latest.items()}
        return drawn | {"setting": setting}

    def _thumbnails(self) -> tuple[object, ...]:
        """One is asked for at a time, since the worker is also every class's."""
        found: list[object] = []
        for offer in gallery.charts():
            assert isinstance(offer.step, steps.Plot)
            setting = steps.first_setting(offer.step)
            if not (drawing := self._drawings.get(offer.step, setting, "phone", ANY_PRICES, self._refresh)):
                break
            found.append(drawing)
        return tuple(found)
