import random

import pytest

from cryptogames.class_lists.matching import Match, likeness, match

CLASS = {
    1: "Hazel Fir",
    2: "Rowan Yew",
    3: "Rowan Yew",
    4: "Tomás Olmo Peña",
    5: "Bay O'Elm",
    6: "Eva Roble Pino",
    7: "Eva Roble Haya",
}


@pytest.mark.parametrize(
    ("typed", "student"),
    [
        ("FIR, hazel", 1),
        ("HazelFir2", 1),
        ("Hazel May Fir", 1),
        ("firhazel_1234_hand-in.html", 1),
        ("firhazel_LATE_1234_567_Rowan Yew.html", 1),
        ("Hazel Fir_7301_assignsubmission_file_", 1),
        ("period 2/Hazel Fir_7301_assignsubmission_file_/work.html", 1),
        ("bubble-hazel-fir.html", 1),
        ("tomas olmo", 4),
        ("tomas-olmo-hand-in (1).html", 4),
        ("olmopeñatomás_88_x.html", 4),
        ("Bay O’Elm", 5),
        ("bay o elm", 5),
        ("Eva Roble Haya", 7),
    ],
)
def test_a_name_that_fits_one_student_is_sure(typed, student):
    found = match(typed, CLASS)
    assert (found.sure, found.likely[0]) == (student, student)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Rowan Yew", [2, 3]),
        ("yewrowan_1_a.html", [2, 3]),
        ("Eva Roble", [6, 7]),
        ("Hazel", [1]),
        ("Hazel F.", [1]),
        ("Hazle Fir", [1]),
        ("xX_Hazel_Xx", [1]),
        ("Tom", [4]),
        ("Olmo Peña", [4]),
        ("Tomás Olmo Sauce.html", [4]),
        ("Hazel Fir and Bay O'Elm", [1, 5]),
    ],
)
def test_a_name_that_could_be_someone_else_is_only_likely(typed, first):
    found = match(typed, CLASS)
    assert (found.sure, found.likely[: len(first)]) == (None, first)


@pytest.mark.parametrize("typed", ["", "🙂", "xX_Skibidi_Xx", "hand-in.html", "12", "a_" * 5000])
def test_a_stranger_is_nobody(typed):
    assert match(typed, CLASS) == Match(None, [])


def test_a_name_inside_another_is_sure_only_in_full():
    both = {1: "Eva Roble", 2: "Eva Roble Pino"}
    assert match("Eva Roble", both) == Match(None, [1, 2])
    assert match("Eva Roble Pino", both).sure == 2
    assert match("Dan Fir", {1: "Dan Fir", 2: "Daniel Fir"}).sure is None


def test_numbers_that_a_list_gives_tell_students_apart():
    numbered = {number: f"Pupil {number}" for number in range(1, 201)}
    assert [match(numbered[number], numbered).sure for number in (1, 12, 120)] == [1, 12, 120]


def test_a_students_own_name_is_never_sure_to_be_anothers():
    rng = random.Random(27)
    words = ["Eva", "Evan", "Roble", "Pino", "Li", "Lin", "An", "Ana", "Peña"]
    for _ in range(100):
        names = {key: " ".join(rng.sample(words, rng.randint(2, 3))) for key in range(8)}
        for key, name in names.items():
            short = " ".join(name.split()[:2])
            for typed in (name.upper(), short, "".join(reversed(name.split())) + "_12_a.html"):
                assert match(typed, names).sure in (key, None), (typed, names)
                assert 0 <= likeness(names[0], typed) <= 1
