"""The names that a lesson's cells call.

Games and charts are made only when a reader reaches them, so a long lesson opens as fast as a short one.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from cryptogames.base.words import phrase, say
from cryptogames.catalog import spec_for
from cryptogames.charts.chart import Chart
from cryptogames.charts.controls import Choice, Slider
from cryptogames.charts.prices import recovery_chart as climb_back
from cryptogames.charts.swings import seesaw_chart as seesaw
from cryptogames.charts.swings import yearly_chart as beside_shares
from cryptogames.course import making, outcomes, pages, steps
from cryptogames.course.activities.gifts import features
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
from cryptogames.course.questions import LESSONS, LONGEST_ANSWER, QUESTIONS, Question, own_question
from cryptogames.experiments.standings import Results
from cryptogames.ui.chart_view import ChartView
from cryptogames.ui.lesson_cards import Build, Card, HiddenMarket
from cryptogames.ui.ponzi import PonziSliders
from cryptogames.ui.table import Table, table
from cryptogames.ui.trainer import Trainer, best_known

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


class Lesson:
    """One lesson, by its title. Each method makes a step and shows it, and all share the reader's answers."""

    def __init__(self, title: str) -> None:
        if not (isinstance(title, str) and 0 < len(title.strip()) <= LONGEST_TITLE):
            raise ValueError(f'A title has 1 to {LONGEST_TITLE} characters, as in Lesson("Stablecoins").')
        self.title = title
        self._questions = {it.id: it for it in QUESTIONS.values() if it.lesson == title}
        self._predicted: set[str] = set()
        self._sequels: dict[str, dict[str, Any]] = {}  # by game, what its latest step will hand on

    def __repr__(self) -> str:
        return f"Lesson({self.title!r})"

    def ask(
        self, question: str, choices: Sequence[str] = (), answer: int | None = None, why: str = ""
    ) -> Card:
        """A question of your own. `answer` is the place of the right choice, from 0, and `why` explains it.

        Without `answer` it is a poll, and without choices a short written answer.
        """
        asked = own_question(self.title, question, () if choices is None else choices, answer, why)
        while making.listeners and asked.id in self._questions:  # the same question, later on
            asked = replace(asked, id=f"{asked.id}+")
        self._questions[asked.id] = asked
        return self._add(
            Card("ask", self.title, question=asked, longest=LONGEST_ANSWER), lambda: [steps.Ask(asked)]
        )

    def predict(self, question: str) -> Card:
        """Record a prediction, for `reveal` to come back to."""
        asked = self._prediction(question)
        self._predicted.add(question)
        return self._add(Card("predict", self.title, question=asked), lambda: [steps.Predict(asked)])

    def reveal(self, question: str, chart: Callable[..., Chart] | None = None, /, **arguments: Any) -> Card:
        """The result beside the prediction, which is asked for first if need be. Then a chart, if given."""
        build = None if chart is None else lambda: ChartView(chart, **arguments)
        asked, before = self._prediction(question), question in self._predicted

        sentences = outcomes.SENTENCES.values() if asked.answer is None else ()
        card = Card("reveal", self.title, build, question=asked, asked=before, may_say=[*sentences])

        def recorded() -> list[steps.AnyStep]:
            plots = [msgspec.structs.replace(making.plot(chart, arguments), after=asked)] if chart else []
            return [steps.Reveal(asked, before), *plots]

        return self._add(card, recorded)

    def reveal_tournament(self, results: Results) -> Card:
        """The first bot's win rate beside the reader's prediction of it, and then the standings."""
        outcome = outcomes.of_win_rate(results.win_rates[0])
        card = self.reveal(outcome.question, results.plot)
        card.state = card.state | {"outcome": msgspec.to_builtins(outcome)}
        return card

    def chart(self, chart: Callable[..., Chart], /, **arguments: Any) -> Card:
        """`chart(**arguments)`. An argument that is a `Slider` or a `Choice` becomes a control."""
        card = Card("later", self.title, lambda: ChartView(chart, **arguments))
        return self._add(card, lambda: [making.plot(chart, arguments)])

    def play(
        self, game: str, label: str = "", in_class: dict[str, Any] | None = None, **options: Any
    ) -> Card:
        """A button that opens `cg.table(game, **options)`. A class adds the options `in_class`.

        A game with a sequel follows on from the lesson's last step of that game.
        """
        spec, handed = spec_for(game), self._sequels.get(game, {})
        onward = self._sequels[game] = {}

        def ended(made: Table) -> None:
            card.report(_outcome_at(made))
            if made.over and spec.sequel and not onward:
                onward.update(spec.sequel(made.game))

        def build() -> Table:
            onward.clear()
            made = table(game, **handed | options)
            made.observe(lambda change: ended(made), "over")
            return made

        shown = self._said(label) if label else say("Play")
        card = self._cover(game, spec.title, label or "Play", shown, build)
        return self._add(card, lambda: [making.game(game, label or "Play", options, in_class or {})])

    def meet_the_coins(self, count: int = 7) -> Card:
        """A quiz on the logos of the best-known coins."""
        label, shown = f"Name {count} logos", say("Name {count} logos", count=count)
        card = self._cover("glossary", phrase("Meet the coins"), label, shown, lambda: Trainer(count))
        return self._add(card, lambda: [steps.Coins(best_known(count))])

    def hidden_market(self) -> Card:
        return self._add(HiddenMarket(self.title), lambda: [steps.Market()])

    def find_the_gifts(self) -> Card:
        card = Card("gifts", self.title, features=features())
        return self._add(card, lambda: [steps.Gifts(tuple(features()))])

    def run_a_ponzi(self, **terms: int) -> Card:
        """Sliders for the `rate`, `recruitment` and `cut` of a simulated scheme, in whole percentages."""
        title, label = phrase("A Ponzi scheme, from the inside"), phrase("Open the books")
        card = self._cover("ponzi", title, label, say(label), lambda: PonziSliders(**terms))
        return self._add(card, lambda: [making.ponzi(terms)])

    def exit_ticket(self) -> Card:
        """The exit ticket of one of the lessons that ship."""
        ticket = tuple(each for each in self._questions.values() if each.kind == "exit")
        if not ticket:
            raise ValueError(
                f"{self.title} has no ready-made exit ticket. Write its questions with "
                "lesson.ask(question, choices, answer=...): they are marked in the gradebook."
            )
        return self._add(Card("exit", self.title, questions=ticket), lambda: [steps.Exit(ticket)])

    def answers(self) -> Card:
        """Download everything that the reader has answered, or clear it for the next person."""
        asked = tuple(self._questions.values())
        stored = [*outcomes.SENTENCES.values(), *(feature.text for feature in features())]
        card = Card(
            "answers", self.title, questions=asked, shown_title=self._said(self.title), may_say=stored
        )
        return self._add(card, lambda: [steps.Answers(asked, only="alone")])

    def _add(self, card: Card, recorded: Callable[[], Sequence[steps.AnyStep]]) -> Card:
        if making.listeners:
            for step in recorded():
                for listen in making.listeners:
                    listen(self.title, step)
        else:
            card.show()
        return card

    def _prediction(self, name: str) -> Question:
        predictions = {each.id: each for each in QUESTIONS.values() if each.kind == "prediction"}
        if name not in predictions:
            listed = [it for it in predictions if it in self._questions] or predictions
            raise ValueError(
                f"There is no prediction {name!r:.60}. Choose from {', '.join(listed)}, or write a question "
                "of your own with lesson.ask."
            )
        return self._questions.setdefault(name, predictions[name])

    def _said(self, words: str) -> str:
        """A teacher's own lesson stays as it is written."""
        return say(words) if self.title in LESSONS else words

    def _cover(self, picture: str, title: str, label: str, shown: str, build: Build) -> Card:
        """The browser keeps the game by its English `title` and `label`, whatever label is `shown`."""
        drawing = pages.picture(picture)
        return Card("cover", self.title, build, title=title, label=label, shown_label=shown, picture=drawing)


def _outcome_at(played: Table) -> outcomes.Outcome | None:
    """How the first person at a table did."""
    people = [seat for seat, player in enumerate(played.players) if not player.bot]
    return outcomes.of_game(played.game, people[0]) if people else None
