"""What passes between the chat and its worker: one JSON record a line."""

from collections.abc import Callable
from functools import cache
from typing import Any, get_type_hints

from msgspec import Raw, Struct

# A module-level function that takes the Bench. Its annotations say how its values are decoded.
Job = Callable[..., Any]


class Start(Struct, frozen=True):
    plugins: tuple[str, ...]
    aside: dict[str, str]  # what stopped an earlier worker, and how


class Request(Struct, frozen=True):
    job: str  # module:function
    arguments: list[Raw]


class Running(Struct, frozen=True, tag=True):
    """Who is to blame if the worker now hangs or dies, and how many time limits they get."""

    name: str | None = None
    limits: float = 1


class Progress(Struct, frozen=True, tag=True):
    message: str
    done: int | None
    total: int | None


class Value(Struct, frozen=True, tag=True):
    value: Raw
    final: bool


class Failed(Struct, frozen=True, tag=True):
    message: str


Event = Running | Progress | Value | Failed


@cache
def signature(job: Job) -> tuple[list[Any], Any]:
    """The types of a job's arguments after the Bench, and of its result."""
    hints = get_type_hints(job)
    result = hints.pop("return")
    return list(hints.values())[1:], result
