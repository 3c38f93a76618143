"""The menus and sliders that a chart's arguments can be."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from traitlets import Any as AnyTrait
from traitlets import HasTraits, validate

from cryptogames.base.words import say

MAX_OPTIONS = 1000


class Choice(HasTraits):
    """A menu for a `ChartView`. `options` is a list of values, or maps the text of each to its value."""

    value = AnyTrait()
    slides = False

    def __init__(self, label: str, options: Mapping[str, Any] | Iterable[Any], value: Any = ...) -> None:
        pairs = list(options.items() if isinstance(options, Mapping) else ((str(o), o) for o in options))
        if not 0 < len(pairs) <= MAX_OPTIONS:
            raise ValueError(f"A control has 1 to {MAX_OPTIONS:,} options, not {len(pairs):,}.")
        self.label = label
        self.texts = [text for text, _ in pairs]
        self.values = [option for _, option in pairs]
        super().__init__(value=self.values[0] if value is ... else value)

    def spoken(self) -> list[str]:
        """The options in the reader's language."""
        return [*map(say, self.texts)]

    @validate("value")
    def _is_offered(self, proposal: Any) -> Any:
        if proposal["value"] not in self.values:
            raise ValueError(f"{proposal['value']!r} is not one of the options of {self.label!r}.")
        return proposal["value"]


class Slider(Choice):
    """A slider for a `ChartView`. `text` formats each value: "{:.0%}", "{} days" or a function."""

    slides = True

    def __init__(
        self,
        label: str,
        low: float,
        high: float,
        value: float | None = None,
        step: float = 1,
        text: str | Callable[[Any], str] = "{:,}",
    ) -> None:
        if not (step > 0 and 0 < (high - low) / step < MAX_OPTIONS):
            raise ValueError(f"A slider goes up from low to high in fewer than {MAX_OPTIONS:,} steps.")
        if value is not None and not low <= value <= high:
            raise ValueError(f"The slider's value, {value}, is not between {low} and {high}.")
        stops = {round(low + n * step, 10) for n in range(int((high - low) / step + 1e-9) + 1)}
        values = sorted(stops | {low if value is None else value})
        super().__init__(label, values, low if value is None else value)
        self.texts = [*map(text.format if isinstance(text, str) else text, values)]
        self._text = text

    def spoken(self) -> list[str]:
        return (
            [*map(say(self._text).format, self.values)] if isinstance(self._text, str) else super().spoken()
        )
