"""A program that follows the last release's manual still finds each name, and can call it as it did."""

from inspect import Parameter, signature
from pathlib import Path
from pkgutil import resolve_name

import pytest

LINES = Path(__file__).with_name("released-names.txt").read_text(encoding="utf-8").splitlines()
RELEASED = dict(line.removesuffix(")").split("(") for line in LINES if not line.startswith("#"))
BY_PLACE = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
BY_NAME = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
OPEN_ENDED = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def broken_calls(arguments, function):
    """How a call that these released arguments allowed would now fail, or mean something else."""
    before = signature(eval(f"lambda {arguments}: None")).parameters
    now = signature(function).parameters
    places = [name for name, argument in now.items() if argument.kind in BY_PLACE]
    faults = []
    for place, (name, argument) in enumerate(before.items()):
        if argument.kind in OPEN_ENDED:
            if all(other.kind != argument.kind for other in now.values()):
                faults.append(f"{name} has gone")
        elif argument.kind in BY_PLACE and places[place : place + 1] != [name]:
            faults.append(f"{name} has lost its place")
        elif argument.kind in BY_NAME and (name not in now or now[name].kind not in BY_NAME):
            faults.append(f"{name} cannot be named")
    needed = {name for name, argument in before.items() if argument.default is Parameter.empty}
    for name, argument in now.items():
        if argument.default is Parameter.empty and argument.kind not in OPEN_ENDED and name not in needed:
            faults.append(f"{name} is now needed")
    return faults


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_name_takes_the_calls_that_it_took(name):
    assert broken_calls(RELEASED[name], resolve_name(name)) == []


@pytest.mark.parametrize(
    ("changed", "faults"),
    [
        (lambda name, seed=0, games=1, **options: None, []),
        (lambda name, games=1, seed=0, **options: None, ["seed has lost its place"]),
        (lambda name, seed, **options: None, ["seed is now needed"]),
        (lambda name, seed=0, /, **options: None, ["name cannot be named", "seed cannot be named"]),
        (lambda name, seed=0: None, ["options has gone"]),
    ],
)
def test_a_change_that_breaks_a_call_is_noticed(changed, faults):
    assert broken_calls("name, seed=..., **options", changed) == faults
