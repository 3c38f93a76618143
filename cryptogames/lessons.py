"""The names that a lesson's cells call."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from IPython.core.getipython import get_ipython
from msgspec.structs import replace

from cryptogames.base.words import phrase
from cryptogames.catalog import spec_for
from cryptogames.charts.chart import Chart
from cryptogames.charts.controls import Choice, Slider
from cryptogames.charts.prices import recovery_chart as climb_back
from cryptogames.charts.swings import seesaw_chart as seesaw
from cryptogames.charts.swings import yearly_chart as beside_shares
from cryptogames.course import making, outcomes, steps
from cryptogames.course.activities.coins import best_known
from cryptogames.course.activities.gifts import features
from cryptogames.course.draft import CellRun, Draft
from cryptogames.course.figures.investing import fees, inflation, one_year_holds
from cryptogames.course.figures.markets import (
    baskets,
    bear_markets,
    big_falls,
    borrowing,
    collapse,
    crowd,
    promise,
    savings,
)
from cryptogames.course.figures.replays import after_a_fall, luck_or_skill, who_loses
from cryptogames.course.figures.tuning import backtest, next_year, one_year
from cryptogames.course.figures.two_cards import two_cards
from cryptogames.course.questions import QUESTIONS, Question, exit_ticket, own_question
from cryptogames.experiments.standings import Results

if TYPE_CHECKING:
    from cryptogames.ui.lesson_cards import Card

__all__ = [
    "Choice",
    "Lesson",
    "Slider",
    "after_a_fall",
    "backtest",
    "baskets",
    "bear_markets",
    "beside_shares",
    "big_falls",
    "borrowing",
    "climb_back",
    "collapse",
    "crowd",
    "fees",
    "inflation",
    "luck_or_skill",
    "next_year",
    "one_year",
    "one_year_holds",
    "promise",
    "savings",
    "seesaw",
    "two_cards",
    "who_loses",
]

LONGEST_TITLE = 100


Shown: TypeAlias = "Card | None"
"""A step's widget. There is none while a notebook is run to be recorded."""

_drafts: dict[str, Draft] = {}
"""In JupyterLab, by title, so that running the first cell again starts no second lesson."""


class Lesson:
    """One lesson, by its title. Each method makes a step, which a notebook shows."""

    def __init__(self, title: str) -> None:
        if not (isinstance(title, str) and 0 < len(title.strip()) <= LONGEST_TITLE):
            raise ValueError(f'A title has 1 to {LONGEST_TITLE} characters, as in Lesson("Stablecoins").')
        self.title = title
        self._draft = _drafts.setdefault(title, Draft(title)) if _running() else Draft(title)

    def __repr__(self) -> str:
        return f"Lesson({self.title!r})"

    def ask(
        self, question: str, choices: Sequence[str] = (), answer: int | None = None, why: str = ""
    ) -> Shown:
        """A question of your own. `answer` is the place of the right choice, from 0, and `why` explains it.

        Without `answer` it is a poll, and without choices a short written answer.
        """
        return self._add(
            steps.Ask(own_question(self.title, question, () if choices is None else choices, answer, why))
        )

    def predict(self, question: str) -> Shown:
        """Record a prediction, for `reveal` to come back to."""
        return self._add(steps.Predict(self._prediction(question)))

    def reveal(self, question: str, chart: Callable[..., Chart] | None = None, /, **arguments: Any) -> Shown:
        """The result beside the prediction, which is asked for first if need be. Then a chart, if given."""
        return self._reveal(self._prediction(question), None, chart, arguments)

    def reveal_tournament(self, results: Results) -> Shown:
        """The first bot's win rate beside the reader's prediction of it, and then the standings."""
        outcome = outcomes.of_win_rate(results.win_rates[0], faulty=bool(results.mistakes[0]))
        return self._reveal(self._prediction(outcome.question), outcome, results.plot, {})

    def chart(self, chart: Callable[..., Chart], /, **arguments: Any) -> Shown:
        """`chart(**arguments)`. An argument that is a `Slider` or a `Choice` becomes a control."""
        return self._chart(chart, arguments, None)

    def play(
        self, game: str, label: str = "", in_class: dict[str, Any] | None = None, **options: Any
    ) -> Shown:
        """A button that opens `cg.table(game, **options)`. A class adds the options `in_class`.

        A game with a sequel follows on from the last one of that game that the student finished.
        """
        label = label or phrase("Play")
        if making.listeners:
            return self._add(making.game(game, label, options, in_class or {}))
        return self._add(steps.Game(spec_for(game).game.name, label, {}, {}), table_arguments=options)

    def meet_the_coins(self, count: int = 7) -> Shown:
        """A quiz on the logos of the best-known coins."""
        return self._add(steps.Coins(best_known(count)))

    def hidden_market(self) -> Shown:
        return self._add(steps.Market())

    def find_the_gifts(self) -> Shown:
        return self._add(steps.Gifts(tuple(features())))

    def run_a_ponzi(self, **terms: int) -> Shown:
        """Sliders for the `rate`, `recruitment` and `cut` of a simulated scheme, in whole percentages."""
        return self._add(making.ponzi(terms))

    def exit_ticket(self) -> Shown:
        """The exit ticket of one of the lessons that ship."""
        if not (ticket := exit_ticket(self.title)):
            raise ValueError(
                f"{self.title} has no ready-made exit ticket. Write its questions with "
                "lesson.ask(question, choices, answer=...): they are marked in the gradebook."
            )
        return self._add(steps.Exit(ticket))

    def answers(self) -> Shown:
        """Download everything that the reader has answered, or clear it for the next person."""
        return self._add(steps.Answers(only="alone"))

    def _reveal(
        self,
        question: Question,
        outcome: outcomes.Outcome | None,
        chart: Callable[..., Chart] | None,
        arguments: dict[str, Any],
    ) -> Shown:
        self._draft.make_way(_running())
        asked = any(
            isinstance(step, steps.Predict) and step.question == question for step in self._draft.earlier
        )
        card = self._add(steps.Reveal(question, asked, outcome))
        return self._chart(chart, arguments, question) if chart else card

    def _chart(self, chart: Callable[..., Chart], arguments: dict[str, Any], after: Question | None) -> Shown:
        make = making.plot if making.listeners else making.undrawn_plot
        return self._add(replace(make(chart, arguments), after=after), chart=chart)

    def _add(self, step: steps.AnyStep, **live: Any) -> Shown:
        """`live` is what only this Python has of the step: a chart's function, or a table's own arguments."""
        index = self._draft.add(step, _running())
        for listen in making.listeners:
            listen(self.title, self._draft.steps[index])
        if making.listeners:
            return None
        from cryptogames.ui.lesson_cards import Card  # a recording is quicker without the widgets

        card = Card(self._draft, index, **live)
        card.show()
        return card

    def _prediction(self, name: str) -> Question:
        predictions = {each.id: each for each in QUESTIONS.values() if each.kind == "prediction"}
        if name not in predictions:
            listed = [each.id for each in predictions.values() if each.lesson == self.title] or predictions
            raise ValueError(
                f"There is no prediction {name!r:.60}. Choose from {', '.join(listed)}, or write a question "
                "of your own with lesson.ask."
            )
        return predictions[name]


def _running() -> CellRun | None:
    """The cell that is being run, if a front end that can run it again has named it."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    return CellRun(cell, request["header"]["msg_id"]) if cell else None
