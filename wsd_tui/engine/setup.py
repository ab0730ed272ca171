"""A user's choices, as plain data that can be saved or sent to another process."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from wsd_tui.core.algorithm import Algorithm
from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.core.options import Value, as_text

if TYPE_CHECKING:
    from wsd_tui.plugins.registry import Registry


class Setup(Struct, frozen=True):
    algorithms: tuple[str, ...] = ()  # `NAME` or `NAME:option=value,...`; none means all
    lexicon: str = "wordnet"
    trained: str | None = None
    plugins: tuple[str, ...] = ()  # files


class Choice(Struct, frozen=True):
    """An algorithm with its options settled."""

    label: str  # its name, or its whole spec where one algorithm runs twice
    algorithm: Algorithm
    changed: tuple[tuple[str, Value], ...]  # the options that were given

    @property
    def spec(self) -> str:
        return write_spec(self.algorithm.name, self.changed)

    @property
    def options(self) -> dict[str, Value]:
        defaults = {option.name: option.default for option in self.algorithm.options}
        return defaults | dict(self.changed)


def write_spec(name: str, options: Iterable[tuple[str, object]]) -> str:
    settings = ",".join(f"{option}={as_text(value)}" for option, value in options)
    return f"{name}:{settings}" if settings else name


def read_spec(spec: str, registry: "Registry") -> Choice:
    name, _, settings = spec.partition(":")
    algorithm = registry.algorithm(name.strip().lower())
    declared = {option.name: option for option in algorithm.options}
    changed = {}
    for setting in filter(str.strip, settings.split(",")):
        option, equals, value = setting.partition("=")
        option = option.strip().lower().replace("_", "-")
        if option not in declared:
            raise unknown(f"{algorithm.name} option", option, declared)
        if not equals:
            raise WsdError(f"Write {option}=VALUE, where the value is {declared[option].accepts}.")
        changed[option] = declared[option].parse(value)
    return Choice(algorithm.name, algorithm, tuple(sorted(changed.items())))


def choose(specs: Iterable[str], registry: "Registry") -> tuple[Choice, ...]:
    """The algorithms to run, most accurate first."""
    local = (name for name, algorithm in registry.algorithms.items() if not algorithm.remote)
    read = (read_spec(spec, registry) for spec in tuple(specs) or local)
    choices = list({choice.spec: choice for choice in read}.values())
    uses = Counter(choice.label for choice in choices)
    choices.sort(key=lambda choice: -(choice.algorithm.accuracy or 0))
    return tuple(
        Choice(choice.spec, choice.algorithm, choice.changed) if uses[choice.label] > 1 else choice
        for choice in choices
    )
