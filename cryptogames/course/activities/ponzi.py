"""A Ponzi scheme whose terms the student sets."""

from collections.abc import Sequence

from cryptogames.debriefs.ponzi import Books, books
from cryptogames.market.ponzi import Terms, run_scheme


def books_for(terms: Sequence[int]) -> Books:
    return books(run_scheme(Terms(*terms)))
