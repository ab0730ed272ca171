"""An option is declared once, and is then read the same way from every interface."""

from collections.abc import Iterable
from math import isfinite

from msgspec import Struct

from wsd_tui.core.errors import WsdError

Value = bool | int | float | str | tuple[str, ...]

_SWITCHES = dict.fromkeys(["on", "true", "yes", "1"], True)
_SWITCHES |= dict.fromkeys(["off", "false", "no", "0"], False)


class Option(Struct, frozen=True):
    """Its type is that of its default. A tuple is a set of `choices`, typed as `a+b`."""

    name: str  # with hyphens; the factory's keyword has underscores
    default: Value
    help: str
    choices: tuple[str, ...] = ()
    minimum: float | None = None
    maximum: float | None = None

    def parse(self, given: object) -> Value:
        """Check a value, whether typed as text or passed from Python."""
        text = as_text(given).strip()
        value: Value
        try:
            if isinstance(self.default, bool):
                value = _SWITCHES[text.lower()]
            elif isinstance(self.default, int | float):
                value = self._in_range(type(self.default)(text))
            elif isinstance(self.default, tuple):
                value = tuple(dict.fromkeys(map(self._chosen, text.split("+"))))
            else:
                value = self._chosen(text)
        except (KeyError, ValueError, OverflowError):
            raise WsdError(
                f"The option '{self.name}' takes {self.accepts}, not '{text}'."
            ) from None
        return value

    @property
    def accepts(self) -> str:
        if isinstance(self.default, bool):
            return "on or off"
        if isinstance(self.default, int | float):
            kind = "a whole number" if isinstance(self.default, int) else "a number"
            bounds = [("from", self.minimum), ("up to", self.maximum)]
            return " ".join([kind, *(f"{word} {n:g}" for word, n in bounds if n is not None)])
        if isinstance(self.default, tuple):
            return f"any of {', '.join(self.choices) or 'its names'}, joined by +"
        return f"one of {', '.join(self.choices)}" if self.choices else "text"

    def _in_range(self, number: float) -> float:
        too_low = self.minimum is not None and number < self.minimum
        too_high = self.maximum is not None and number > self.maximum
        if too_low or too_high or not isfinite(number):
            raise ValueError(number)
        return number

    def _chosen(self, text: str) -> str:
        if not self.choices:
            return text
        return {choice.lower(): choice for choice in self.choices}[text.strip().lower()]


def as_text(value: object) -> str:
    """A value as a user would type it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return "+".join(map(str, value))
    return str(value)
