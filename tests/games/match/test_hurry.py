"""What the class is shown of hurrying in a real market."""

import pytest

from cryptogames.games.match.debrief import HURRIES, STAKE, Debrief, _hurry, _hurry_panel


@pytest.mark.parametrize(
    ("market", "sums", "verdict"),
    [
        ("bull", [166, 1000, 1597, 1000], "cost $834, and one paid $597"),
        ("bear", [1000, 5834, 1000, 282], "cost $4,834, and one paid $718"),
    ],
)
def test_each_hurry_stands_beside_waiting_and_a_longer_bar_is_more_money(market, sums, verdict):
    dear, lucky = (_hurry(*days) for days in HURRIES[market])
    panel = _hurry_panel(Debrief(False, (), STAKE, dear, lucky, "", 100, ()), market)
    assert [bar.label.startswith("Rushed") for bar in panel.bars] == [True, False, True, False]
    assert [bar.words for bar in panel.bars] == [f"${worth:,}" for worth in sums]
    assert [bar.share for bar in panel.bars] == [worth / max(sums) for worth in sums]
    assert "that we picked" in panel.title and panel.title.endswith(verdict)
