import pytest

from cryptogames.base.words import count, dollars, fill, money, percent


def test_rounding_never_says_that_all_was_lost():
    assert [percent(f) for f in (-0.999999, -1, 0.004, -0.00001)] == ["−99.9%", "−100%", "0.4%", "0%"]
    assert [money(v) for v in (19497.4, 2.2, 0.0001)] == ["$19,497", "$2.20", "$0.0001"]


def test_sums_and_counts():
    assert [dollars(v) for v in (20_000, -500, -0.2, 10**30)] == ["$20,000", "−$500", "$0", f"${10**30:,}"]
    assert [count(n, "rig") for n in (0, 1, 1200)] == ["0 rigs", "1 rig", "1,200 rigs"]


@pytest.mark.parametrize(
    ("template", "fact", "text"),
    [
        ("{x:dollars} {x:cents} {x:,} {x:rig|rigs}", 1250, "$1,250 $12.50 1,250 rigs"),
        ("{x:name} {x:rig|rigs}", 1, "Player 2 rig"),
        ("{x:names}; {x:either}", (0, 2), "Player 1 and Player 3; Player 1 or Player 3"),
        ("{x}", "{who} $5", "{who} $5"),
    ],
)
def test_a_template_is_filled(template, fact, text):
    assert fill(template, {"x": fact}) == text
