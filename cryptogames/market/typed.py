"""Read a sum of dollars that a person typed."""

from cryptogames.base.words import Refused
from cryptogames.market.files.numbers import currency, in_doubt, readings


def typed_dollars(text: str) -> float:
    """The sum, with either decimal mark. One that the mark would change, such as 20.000, is refused."""
    values = readings(text)
    if not values:
        raise Refused("{text:quoted} is not a number.", text=text)
    if currency(text) not in ("", "$"):
        raise Refused("{text:quoted} is not in dollars, and currencies are not converted.", text=text)
    if in_doubt(values) and not ("," in text and text.lstrip().startswith("$")):
        small, large = sorted(values.values())
        plain = f"{small:.0f}" if small.is_integer() else f"{small:.4f}"
        raise Refused(
            "{text:quoted} can be read in two ways. Type {large:.0f} or {small}.",
            text=text,
            large=large,
            small=plain,
        )
    return next(iter(values.values()))
