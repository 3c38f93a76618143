"""The names that a lesson's cells call."""

from collections.abc import Callable, Mapping, Sequence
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
from cryptogames.course.activities.gifts import Feature, features
from cryptogames.course.draft import CellRun, Draft
from cryptogames.course.figures.investing import fees, inflation, one_year_holds
from cryptogames.course.figures.markets import (
    baskets,
    bear_markets,
    big_falls,
    borrowing,
    bulls_and_bears,
    collapse,
    crowd,
    promise,
    savings,
)
from cryptogames.course.figures.played import game_of, hidden_year, limits_of
from cryptogames.course.figures.replays import after_a_fall, luck_or_skill, who_loses
from cryptogames.course.figures.tuning import backtest, next_year, one_year
from cryptogames.course.figures.two_cards import two_cards
from cryptogames.course.questions import QUESTIONS, Kind, OwnQuestion, Question, exit_ticket, own_question
from cryptogames.course.steps import LONGEST_TITLE
from cryptogames.experiments.standings import Results

if TYPE_CHECKING:
    from cryptogames.ui.lesson_cards import Card

__all__ = [
    "Choice",
    "Feature",
    "Lesson",
    "OwnQuestion",
    "Slider",
    "after_a_fall",
    "backtest",
    "baskets",
    "bear_markets",
    "beside_shares",
    "big_falls",
    "borrowing",
    "bulls_and_bears",
    "climb_back",
    "collapse",
    "crowd",
    "fees",
    "game_of",
    "hidden_year",
    "inflation",
    "limits_of",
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
        self,
        question: str,
        choices: Sequence[str] | Mapping[str, str] = (),
        answer: int | None = None,
        why: str = "",
        *,
        id: str = "",
    ) -> Shown:
        """A question of your own. `answer` is the place of the right choice, from 0, and `why` explains it.

        Without `answer` it is a poll, and without choices a short written answer. Answers are kept under its
        `id`, if it is given one, whatever its words.
        """
        given = OwnQuestion(question, () if choices is None else choices, answer, why, id=id)
        return self._add(steps.Ask(own_question(self.title, given)))

    def predict(self, question: str | OwnQuestion) -> Shown:
        """Record a prediction, ours by its id or your own, for `reveal` to come back to."""
        return self._add(steps.Predict(self._prediction(question)))

    def reveal(
        self, question: str | OwnQuestion, chart: Callable[..., Chart] | None = None, /, **arguments: Any
    ) -> Shown:
        """The result beside the prediction, which is asked for first if need be. Then a chart, if given."""
        return self._reveal(self._prediction(question), None, chart, arguments)

    def reveal_tournament(self, results: Results) -> Shown:
        """The first bot's win rate beside the reader's prediction of it, and then the standings."""
        outcome = outcomes.of_win_rate(results.win_rates[0], faulty=bool(results.mistakes[0]))
        return self._reveal(self._prediction(outcome.question), outcome, results.plot, {})

    def chart(self, chart: Callable[..., Chart], /, **arguments: Any) -> Shown:
        """`chart(**arguments)`. An argument that is a `Slider` or a `Choice` becomes a control."""
        return self._chart(chart, arguments, None)

    def chart_after(
        self, question: str | OwnQuestion, chart: Callable[..., Chart], /, **arguments: Any
    ) -> Shown:
        """A chart that would give this prediction away, so that it waits until its result has been shown."""
        return self._chart(chart, arguments, self._prediction(question))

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

    def find_the_gifts(self, *own: Feature) -> Shown:
        """Which of these statements does no real market promise? Each of your own is a `Feature`."""
        return self._add(making.gifts(own or features()))

    def run_a_ponzi(self, **terms: int) -> Shown:
        """Sliders for the `rate`, `recruitment` and `cut` of a simulated scheme, in whole percentages."""
        return self._add(making.ponzi(terms))

    def exit_ticket(self, *questions: str | OwnQuestion) -> Shown:
        """Marked questions that are answered together: ours by their ids, or your own.

        With none, it is the exit ticket of the lesson of ours that has this title.
        """
        ticket = tuple(self._question(question, "exit") for question in questions) or exit_ticket(self.title)
        if len({question.id for question in ticket}) < len(ticket):
            raise ValueError("An exit ticket asks each of its questions once.")
        if not ticket:
            raise ValueError(
                f"{self.title} has no ready-made exit ticket. Give it an OwnQuestion for each of your "
                "own, or use lesson.ask(question, choices, answer=...): both are marked in the gradebook."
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

    def _prediction(self, given: str | OwnQuestion) -> Question:
        return self._question(given, "prediction")

    def _question(self, given: str | OwnQuestion, kind: Kind) -> Question:
        if isinstance(given, OwnQuestion):
            return own_question(self.title, given, kind)
        ours = {each.id: each for each in QUESTIONS.values() if each.kind == kind}
        if not (isinstance(given, str) and given in ours):
            listed = [each.id for each in ours.values() if each.lesson == self.title] or ours
            raise ValueError(
                f"There is no {'exit question' if kind == 'exit' else kind} {given!r:.60}. Choose from "
                f"{', '.join(listed)}, or write a question of your own with OwnQuestion or lesson.ask."
            )
        return ours[given]


def _running() -> CellRun | None:
    """The cell that is being run, if a front end that can run it again has named it."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    return CellRun(cell, request["header"]["msg_id"]) if cell else None
