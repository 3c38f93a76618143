"""Everyone who takes a lesson together, and what their work adds up to. A reader alone is a group of one."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cryptogames.course import acts, outcomes
from cryptogames.course.activities import hidden_market
from cryptogames.course.activities.hidden_market import MarketView
from cryptogames.course.outcomes import Outcome
from cryptogames.course.questions import Question
from cryptogames.course.steps import AnyStep, Game, Market, Reveal, earlier_games
from cryptogames.course.work import Work, Year
from cryptogames.spec import Figures

T = TypeVar("T")


def view_of(year: Year) -> MarketView:
    return hidden_market.play(year.year, year.swaps, year.simulated)


@dataclass
class Group:
    """It works each sum out once, however many screens show it, so make another when any work changes."""

    steps: Sequence[AnyStep]
    works: Mapping[int, Work]  # by student
    alone: bool = False
    own_pace: bool = True
    class_figures: Callable[[str, Game | None], dict[int, Figures] | None] = lambda game, step: {}
    """By student, from the tables at which the class played together. None while that is worked out."""
    market_view: Callable[[Year], MarketView] = view_of
    class_played_last: Callable[[Game], bool] = lambda step: False
    """Whether the class's game of this step came after any that students played at their own pace."""
    _known: dict[tuple[str, object], Any] = field(default_factory=dict)

    def counts(self, question: Question) -> list[int]:
        """How many gave each choice."""

        def count() -> list[int]:
            picks: Counter[str] = Counter()
            for work in self.works.values():
                given = work.answer(question) or ()
                picks.update([given] if isinstance(given, str) else given)
            return [picks[key] for key in question.keys]

        return self._once("counts", question.id, count)

    def voters(self, question: Question) -> int:
        answers = (work.answer(question) for work in self.works.values())
        return self._once("voters", question.id, lambda: sum(given is not None for given in answers))

    def finished_markets(self, step: Market) -> dict[int, MarketView]:
        def views() -> dict[int, MarketView]:
            done = {student: work for student, work in self.works.items() if work.activity(step.id).done}
            return {student: self.market_view(acts.goes(step, work)[0]) for student, work in done.items()}

        return self._once("markets", step.id, views)

    def outcome(self, index: int) -> Outcome | dict[int, Outcome] | None:
        """Of this step's prediction: the group's, or each student's. None while it is worked out."""
        return self._once("outcome", index, lambda: self._settle(index))

    def _settle(self, index: int) -> Outcome | dict[int, Outcome] | None:
        step = self.steps[index]
        assert isinstance(step, Reveal)
        if step.outcome:
            return step.outcome
        found = self._from_play(index, step.question.id)
        if not isinstance(found, dict):
            return found
        kept = {student: work.response(step.question).outcome for student, work in self.works.items()}
        return found | {student: outcome for student, outcome in kept.items() if outcome}

    def _from_play(self, index: int, question: str) -> Outcome | dict[int, Outcome] | None:
        """By the last fitting step before this one."""
        markets = [step for step in self.steps[:index] if isinstance(step, Market)]
        if question == hidden_market.PREDICTION and markets:
            views = self.finished_markets(markets[-1])
            return {student: view.ending.verdict for student, view in views.items() if view.ending}
        if (game := outcomes.SETTLED_BY.get(question)) is None:
            return {}
        step = next(iter(earlier_games(self.steps, index, game)), None)
        if (together := self.class_figures(game, step)) is None:
            return None
        apart = {
            student: played.figures
            for student, work in self.works.items()
            if step and (played := work.activity(step.id).played)
        }
        everyone = apart | together if step and self.class_played_last(step) else together | apart
        return outcomes.of_players(question, everyone, self.own_pace, len(self.works))

    def _once(self, what: str, of: object, work_out: Callable[[], T]) -> T:
        if (what, of) not in self._known:
            self._known[what, of] = work_out()
        found: T = self._known[what, of]
        return found
