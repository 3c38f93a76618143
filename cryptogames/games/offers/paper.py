"""Offers on paper: the rules, an answer sheet, the offers as cards, and the host's checks and answers."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from cryptogames.base.words import phrase, say
from cryptogames.debriefs.scams import guide
from cryptogames.engine import shuffled
from cryptogames.games.offers.deck import QUESTIONS, Offer, deck
from cryptogames.games.offers.rules import POINTS, TOKENS, Offers, OffersOptions
from cryptogames.paper.art import BACK, DOWN, SOFT, tint
from cryptogames.paper.canvas import Box, Canvas, Text
from cryptogames.paper.cards import LARGE, banner, frame, plain_back, print_cards
from cryptogames.paper.sheets import Sheet, heading, to_circle

ASKS = ()
CHANNELS = {
    "chat": phrase("Chat message"),
    "post": phrase("Post"),
    "page": phrase("Web page"),
    "email": phrase("Email"),
}
LETTERS = dict(zip(QUESTIONS, "ABCDE", strict=True))
SHEET_ROUNDS = 12


def draw(canvas: Canvas, options: Mapping[str, Any]) -> None:
    """The whole deck, unless the options choose from it. Its numbers are the same in every printing."""
    game = Offers(1, **(canvas.seeded(options) if "rounds" in options else options))
    chosen = game.options.offers if {"offers", "rounds"} & options.keys() else shuffled(deck(), Random(0))
    numbered = list(enumerate(chosen, 1))
    _rules(canvas, len(chosen))
    _answer_sheet(canvas, max(len(offer.phrases) for offer in chosen))
    face, emblem = partial(_face, canvas), ("offers", "flag")
    print_cards(canvas, numbered, face, lambda box, _: plain_back(canvas, box, emblem), LARGE)
    _key(canvas, numbered)
    _cases(canvas, chosen)


def _face(canvas: Canvas, box: Box, numbered: tuple[int, Offer]) -> None:
    number, offer = numbered
    strip, rest = frame(canvas, box).split(9)
    on_it = banner(canvas, strip, BACK)
    picture, label = strip.inset(1, 0).beside(8)
    canvas.icon(picture.square(5), "offers", offer.channel, on_it)
    canvas.write(label, [Text(f"{number} · {say(CHANNELS[offer.channel])}", 10, True, on_it)], "centre")
    canvas.write(label.inset(2, 0), [Text(say("Fiction"), 9, colour=on_it, align="end")], "centre")

    top, body = rest.inset(1.5, 1).split(19)
    portrait, sender = top.beside(12)
    canvas.shape(portrait.square(10), fill=tint(BACK, 0.14), corner=5)
    canvas.write(portrait, [Text(say(offer.sender)[:1].upper(), 12, True, BACK, "centre")], "centre")
    names = [Text(say(offer.sender), 10.5, bold=True), Text(say(offer.subject), 8.5, colour=SOFT)]
    canvas.write(sender.inset(1.5, 0.5), names, "centre")
    canvas.line((body.x, body.y), (body.x + body.width, body.y))
    phrases = [Text(say(part.text), 11.5, gap=3.5, marker=str(n)) for n, part in enumerate(offer.phrases, 1)]
    canvas.write(body, phrases)


def _rules(canvas: Canvas, offers: int) -> None:
    words = guide()
    sheet = Sheet(
        canvas,
        say("Rules"),
        say("A host and any number of players or teams · {offers} offers", offers=offers),
    )
    sheet.steps(
        say("Play"),
        say(
            "The host keeps the last pages hidden, and picks about {offers} offers, with scams "
            "and honest ones mixed. Everyone else takes an answer sheet.",
            offers=OffersOptions().rounds,
        ),
        say(
            "The host turns up an offer and reads it out. Circle the number of any phrase that "
            "shows a trick or a real risk."
        ),
        say(
            "You get {tokens} tokens with each offer, and keep those that you don't spend. A "
            "token buys one check: name its letter, and the host whispers what you find. A whole "
            "class can vote on its checks.",
            tokens=TOKENS,
        ),
        say("Write your call in secret. When everyone has, the host reads out the answer and its real case."),
        say("Score the round. After the last offer the most points win, and a tie is shared."),
    )
    sheet.table(
        [(say("Check"), 1), (say("Question"), 9)], ([LETTERS[q], say(words.checks[q])] for q in QUESTIONS), 5
    )
    sheet.table(
        [(say("Call"), 3), (say("Meaning"), 7)],
        ([say(v.title), say(v.text)] for v in words.verdicts.values()),
        5,
    )
    points = {
        say("The right call"): POINTS["right"],
        say("A scam called honest"): POINTS["missed_scam"],
        say("An honest offer called a scam"): POINTS["false_alarm"],
        say("Risky and safe mixed up"): POINTS["misjudged_risk"],
        say("Each flag that you circled"): 1,
        say("Each harmless phrase that you circled"): -1,
    }
    rows = ([what, f"{worth:+}".replace("-", "−") if worth else "0"] for what, worth in points.items())
    sheet.table([(say("Score"), 9), (say("Points"), 1)], rows, 5, "end")
    sheet.note(say(words.notice))


def _answer_sheet(canvas: Canvas, phrases: int) -> None:
    sheet = Sheet(canvas, say("Answer sheet"), say("Copy one for each player or team. Circle your answers."))
    sheet.ask_name()
    columns = [
        (say("Offer"), 1),
        (say("Worrying phrases"), 2.6),
        (say("Checks bought"), 2.6),
        (say("Tokens left"), 1.3),
    ]
    columns += [(say("Your call"), 3.8), (say("Points"), 1.2)]
    choices = [
        to_circle(str(n + 1) for n in range(phrases)),
        to_circle(LETTERS.values()),
        "",
        to_circle((say("Scam"), say("Risky"), say("Safe"))),
    ]
    sheet.fill(columns, [["", *choices]] * SHEET_ROUNDS + [[say("Total")]], "centre")


def _key(canvas: Canvas, numbered: Sequence[tuple[int, Offer]]) -> None:
    words = guide()
    about = say("For the host only. ★ marks the checks that matter most. A phrase with no flag is harmless.")
    sheet = Sheet(canvas, say("Checks and answers"), about)
    half = sheet.room.width / 2
    for number, offer in numbered:
        checks = [Text(f"{number} · {say(offer.sender)}", 10, bold=True, colour=BACK)]
        for question, letter in LETTERS.items():
            finding = say(offer.findings[question])
            if question in offer.telling:
                finding += " ★"
            checks.append(Text(finding, 8, gap=0.5, marker=letter))
        verdict = say(words.verdicts[offer.verdict].title)
        answer = [
            Text(f"{verdict}: {say(words.schemes[offer.scheme])}" if offer.scheme else verdict, 10, True)
        ]
        for place, part in enumerate(offer.phrases, 1):
            if part.flag:
                flag = say(
                    "Flag: {title:phrase}. {why:phrase}", title=words.flags[part.flag].title, why=part.why
                )
                answer.append(Text(flag, 8, colour=DOWN, gap=0.5, marker=str(place)))
            elif part.why:
                answer.append(
                    Text(say("Harmless. {why:phrase}", why=part.why), 8, gap=0.5, marker=str(place))
                )
        case = say("Real case: {title:phrase}.", title=words.cases[offer.case].title)
        answer.append(Text(f"{say(offer.lesson)} {case}", 8, gap=1))
        row = sheet.take(max(canvas.height(texts, half - 3) for texts in (checks, answer)) + 2, gap=2.5)
        canvas.line((row.x, row.y), (row.x + row.width, row.y))
        for box, texts in zip(row.split(2)[1].beside(half), (checks, answer), strict=True):
            canvas.write(box.beside(half - 3)[0], texts)


def _cases(canvas: Canvas, offers: Sequence[Offer]) -> None:
    words = guide()
    sheet = Sheet(canvas, say("Real cases"), say("The offers are fiction. These happened."))
    for name, case in words.cases.items():
        if any(offer.case == name for offer in offers):
            source = Text(say("Source: {source}", source=say(case.source)), 7, colour=SOFT)
            sheet.write(Text(say(case.title), 9, bold=True, gap=2.5), Text(say(case.text), 8.5), source)
    advice = (Text(say(step), 9, gap=1.2, marker=f"{n}.") for n, step in enumerate(words.after_a_scam, 1))
    sheet.write(heading(say("If it happens to you")), *advice)
