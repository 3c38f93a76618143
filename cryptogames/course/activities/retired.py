"""Exit questions that are no longer asked, so that a reader's stored answers to them still open."""

from cryptogames.base.words import phrase
from cryptogames.course.questions import Question


def _exit(name: str, lesson: str, text: str, *choices: str) -> Question:
    return Question(name, lesson, "exit", text, choices, "")


_QUESTIONS = (
    _exit(
        "halved",
        "Bull and bear markets",
        phrase("Your $100 falls by 50%, then rises by 50%. What do you have?"),
        "$75",
        "$100",
        "$125",
    ),
    _exit(
        "price-or-worth",
        "Bubbles",
        phrase(
            "A token will be bought back for $1,000. Its price climbs from $1,000 to $1,800, with no "
            "news. What has changed?"
        ),
        phrase("What it pays its holder"),
        phrase("What buyers are willing to pay"),
        phrase("Nothing, since price and worth are the same"),
    ),
    _exit(
        "is-it-a-bubble",
        "Bubbles",
        phrase(
            "A coin’s price has tripled in a year. Why is it harder to call that a bubble than it was"
            " in today’s game?"
        ),
        phrase("Real traders don’t follow trends"),
        phrase("A price that high must be right"),
        phrase("A coin has no known worth to compare with"),
    ),
)
RETIRED = {question.id: question for question in _QUESTIONS}
"""No other question may take one of these ids."""
