"""After Bitcoin Moon!: luck or skill, and in a class the spread against two yardsticks."""

from collections.abc import Sequence
from operator import gt
from statistics import median

from cryptogames.base.words import percent, phrase, say
from cryptogames.debriefs.panels import Histogram, Panel, Spread, students
from cryptogames.engine import Seat
from cryptogames.games.moon.rules import Moon
from cryptogames.games.moon.types import START_CASH
from cryptogames.spec import Figures, Seated


def table_debrief(game: Moon, bots: Sequence[str | None] | None) -> object:
    """Every seat's luck, whoever asks: all of the play was in the open. The opener needs none."""
    if game.options.opener:
        return None
    from cryptogames.games.moon.luck import luck_of_all

    return luck_of_all(game, bots=bots)


def _wealth(game: Moon, seat: Seat) -> int:
    return game.wealth()[seat]


def figures(game: Moon, seat: Seat) -> Figures:
    yardsticks = game.yardsticks(seat)
    return {
        "score": _wealth(game, seat),
        "cash_yardstick": yardsticks.just_cash,
        "buy_and_hold": yardsticks.buy_and_hold,
        "rounds": game.round,
        "rules": game.options.rules,
    }


def class_debrief(results: Sequence[Seated]) -> list[Panel]:
    return [_spread(results), _luck(max(results, key=lambda result: _wealth(result.game, result.seat)))]


def _spread(results: Sequence[Seated]) -> Spread:
    wealth = [_wealth(result.game, result.seat) for result in results]
    cash = [result.game.just_cash(result.seat)[-1] for result in results]
    held = [result.game.buy_and_hold(result.seat)[-1] for result in results]
    one_market = len({result.game.seed for result in results}) == 1
    notes = [say("Everyone met the same cards.") if one_market else say("Each table had its own shuffle.")]
    notes.append(say("Buy-and-hold spends all it can on Bitcoin at the start."))
    notes.append(say("Both yardsticks get each student’s own bonuses and bills."))
    title = phrase("{cash} of {n:,} {n:student|students} beat cash, and {holding} beat buy-and-hold")
    if len(set(cash)) > 1 or len(set(held)) > 1:
        title = phrase(
            "{cash} of {n:,} {n:student|students} beat cash, and {holding} beat buy-and-hold, "
            "each on their own cards"
        )
        notes.append(say("So the lines are medians."))
    return Spread(
        say(
            title,
            cash=sum(map(gt, wealth, cash)),
            n=len(results),
            holding=sum(map(gt, wealth, held)),
        ),
        " ".join(notes),
        say("Wealth at the end"),
        "dollars",
        wealth,
        students(results),
        [(say("Cash"), median(cash)), (say("Buy and hold"), median(held))],
    )


def _luck(best: Seated) -> Histogram:
    from cryptogames.games.moon.luck import luck

    found = luck(best.game, best.seat, bots=[None] * best.game.players)
    return Histogram(
        say("Today’s best was {wealth:dollars}. {verdict}", wealth=found.wealth, verdict=found.verdict),
        say(
            "It ends with less than it began with in {lost} of them. {method}",
            lost=percent(found.same.lost, 0),
            method=found.method,
        ),
        say("Its wealth over {n:,} simulated shuffles", n=found.shuffles),
        "dollars",
        found.bar,
        found.same.counts,
        [(say("At start"), START_CASH), (say("Typical"), found.same.median), (say("Today"), found.wealth)],
    )
