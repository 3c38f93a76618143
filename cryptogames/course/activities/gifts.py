"""Seven things that are true of classic Bitcoin Moon!. No real market promises four of them."""

from msgspec import Struct

from cryptogames.base.words import phrase

GIFTS = phrase("Which of these does no real market promise?")


class Feature(Struct, frozen=True):
    text: str
    gift: bool
    why: str


def features() -> list[Feature]:
    """In English, as rooms and browsers keep them. tests/course/test_figures.py checks the figures."""
    return [
        Feature(
            phrase("Nobody knows what the next card will do."),
            False,
            phrase(
                "Real news is a surprise too. If everyone saw it coming, the price would have moved already."
            ),
        ),
        Feature(
            phrase("A price stops falling at $10,000."),
            True,
            phrase(
                "At the floor you can’t lose. Real coins have no floor: in 2022, LUNA fell from $116 to "
                "almost nothing in under six weeks."
            ),
        ),
        Feature(
            phrase("A bill can force you to sell at a bad moment."),
            False,
            phrase("Rent and repairs don’t wait for the market to recover."),
        ),
        Feature(
            phrase("A rig keeps making coins and costs next to nothing to run."),
            True,
            phrase(
                "Real rigs burn electricity day and night, and "
                "rival miners join in until the coins barely cover the bill."
            ),
        ),
        Feature(
            phrase("The deck’s rises add up to more than its falls."),
            True,
            phrase(
                "Bitcoin’s cards total +$10,000, so waiting is bound to pay. Shares have tended to rise, "
                "since companies earn profits, but nobody promises it. A coin has no profits behind it."
            ),
        ),
        Feature(
            phrase("One headline can move the price a long way."),
            False,
            phrase("Bitcoin really did lose 37% in a single day in March 2020."),
        ),
        Feature(
            phrase("After a run of bad cards, more good ones are left."),
            True,
            phrase(
                "The deck remembers, so a rise really is due. Real bad news never gets used up. Expecting "
                "it to is called the gambler’s fallacy."
            ),
        ),
    ]
