import pytest

from cryptogames import catalog


@pytest.fixture(autouse=True)
def only_the_built_in_games(monkeypatch):
    monkeypatch.setattr(catalog, "_registered", {})
    monkeypatch.setattr(catalog, "_problems", None)
