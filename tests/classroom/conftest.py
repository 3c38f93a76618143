import pytest

from cryptogames.classroom.play import clock
from tests.classroom.school import School


@pytest.fixture
def school(home, monkeypatch):
    monkeypatch.setattr(clock, "wall_clock", lambda: 0)  # a slow test is not a sleeping computer
    school = School(home / "rooms.sqlite")
    yield school
    school.rooms.close()
