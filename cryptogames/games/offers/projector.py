"""Offers on the class's screen: how the class split on the last offer whose answer every table has seen."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cryptogames.base.words import say
from cryptogames.debriefs.panels import Bar, Bars
from cryptogames.debriefs.scams import guide
from cryptogames.debriefs.scenes import News, Scene, count_of
from cryptogames.games.offers.deck import QUESTIONS, VERDICTS, Offer, deck
from cryptogames.games.offers.rules import Check, Judge, Mark, Offers
from cryptogames.spec import Watched


def _have_called(table: Watched, number: int) -> int:
    """How many of a table's students are done with this offer, which is counted from 1."""
    game: Offers = table.game
    if len(game.results) >= number:
        return len(table.students)
    return len(table.students.difference(game.to_move())) if game.round == number else 0


def _split(tables: Sequence[Watched], number: int, offer: Offer) -> Bars:
    calls = Counter(
        table.game.results[number - 1][seat].verdict
        for table in tables
        if len(table.game.results) >= number and table.game.options.offers[number - 1] == offer
        for seat in table.students
    )
    bars = []
    for verdict in VERDICTS:
        label = say(guide().verdicts[verdict].title)
        if verdict == offer.verdict:
            label = say("✓ {verdict}: the answer", verdict=label)
        bars.append(Bar(label, calls[verdict] / calls.total(), str(calls[verdict])))
    return Bars(say("How the class called offer {round}", round=number), "", bars)


def _card(number: int, offer: Offer) -> News:
    return News(str(number), say(offer.sender), f"“{say(offer.phrases[0].text)}”", offer.channel)


def scene(tables: Sequence[Watched]) -> Scene:
    slowest: Offers = min(
        (table.game for table in tables if table.awaited), key=lambda game: len(game.results)
    )
    answered, offers = len(slowest.results), slowest.options.offers
    coming = min(answered + 1, len(offers))
    called = count_of(
        sum(_have_called(table, coming) for table in tables),
        sum(len(table.students) for table in tables),
        say("have called offer {round}", round=coming),
    )
    if not answered:
        title = say("Offer 1: would you trust it?")
        unknown = [Bar(say(guide().verdicts[verdict].title), 0, "?") for verdict in VERDICTS]
        note = say("The class’s calls appear when every table has seen the answer.")
        return Scene(title, note, Bars(title, "", unknown), [_card(1, offers[0])], [called])
    offer = offers[answered - 1]
    split = _split(tables, answered, offer)
    return Scene(split.title, say(offer.lesson), split, [_card(answered, offer)], [called])


def rehearsal(real: Offers) -> Iterator[Offers]:
    """A scam that the class will not meet, of a kind that it will not meet if one is left."""
    dealt = real.options.offers
    spare = [offer for offer in deck() if offer.verdict == "scam" and offer not in dealt]
    schemes = {offer.scheme for offer in dealt}
    offer = min(spare, key=lambda offer: offer.scheme in schemes)
    game = Offers(1, 0, offers=[offer])
    yield game
    flagged = next(place for place, phrase in enumerate(offer.phrases) if phrase.flag)
    for move in (Mark(flagged), Check(QUESTIONS[0]), Judge("scam")):
        game.play(0, move)
        yield game
