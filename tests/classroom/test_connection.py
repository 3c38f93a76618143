"""States are sent as changes."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from cryptogames.classroom.web.connection import Fields, changes
from tests.classroom.school import changed

VALUES = st.none() | st.lists(st.integers(0, 2), max_size=4).map(tuple)
PARTS = st.dictionaries(st.sampled_from("ab"), VALUES).map(Fields)


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(old=VALUES | PARTS, new=VALUES | PARTS)
def test_the_changes_turn_the_old_state_into_the_new(old, new):
    old, new = Fields(part=old), Fields(part=new)
    assert changed(plain(old), plain(changes(old, new))) == plain(new)


def test_a_log_that_scrolls_costs_only_its_new_connections():
    assert changes(Fields(log=(1, 2, 3)), Fields(log=(2, 3, 4))) == {"log": ("add", (2, (4,)))}
