"""What the next message is answered with: algorithms, their options, and the lexicon."""

import os.path
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import structs

from wsd_tui.chat.settings import Settings, mistake
from wsd_tui.chat.worker.jobs import Catalogue
from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.core.options import Value
from wsd_tui.engine.setup import Setup, read_spec, write_spec
from wsd_tui.render.algorithms import Listing


@dataclass
class Choices:
    asked: Setup  # with no algorithms, all of them
    catalogue: Catalogue = field(default_factory=Catalogue)
    options: dict[str, dict[str, Value]] = field(default_factory=dict)
    context: bool = False

    @property
    def setup(self) -> Setup:
        """With every algorithm and option spelt out, so that a saved reply keeps its meaning."""
        local = self._local
        # Until the worker has said what is registered, nothing can be spelt out.
        specs = dict.fromkeys(map(self.spec, self.asked.algorithms or local) if local else ())
        return structs.replace(self.asked, algorithms=tuple(specs), plugins=())

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(spec.partition(":")[0] for spec in self.setup.algorithms))

    @property
    def _local(self) -> list[str]:
        return [name for name, each in self.catalogue.algorithms.items() if not each.remote]

    def algorithm(self, name: str) -> Listing:
        if name not in self.catalogue.algorithms:
            raise unknown("algorithm", name, self.catalogue.algorithms)
        return self.catalogue.algorithms[name]

    def read(self, spec: str) -> tuple[str, dict[str, Value]]:
        """Check `NAME:option=value,...` by the engine's own rules."""
        choice = read_spec(spec, self)  # type: ignore[arg-type]  # A Listing has the options too.
        return choice.label, dict(choice.changed)

    def spec(self, given: str) -> str:
        """A spec with the options from /set added. Its own come first."""
        name, own = self.read(given)
        return write_spec(name, sorted((self.options.get(name, {}) | own).items()))

    def use(self, specs: list[str]) -> None:
        checked = [write_spec(name, own.items()) for name, own in map(self.read, specs)]
        self.asked = structs.replace(self.asked, algorithms=tuple(dict.fromkeys(checked)))

    def set(self, name: str, option: str, value: object) -> None:
        """None puts the default back."""
        declared = {each.name: each for each in self.algorithm(name).options}
        if option not in declared:
            raise unknown(f"{name} option", option, declared)
        parsed = None if value is None else declared[option].parse(value)
        options = self.options.setdefault(name, {})
        options.pop(option, None)
        if parsed is not None:
            options[option] = parsed
        specs = []
        for each, own in map(self.read, self.asked.algorithms):
            kept = [pair for pair in own.items() if (each, pair[0]) != (name, option)]
            specs.append(write_spec(each, kept))
        self.use(specs)

    def adopt(self, catalogue: Catalogue, settings: Settings) -> Iterator[WsdError]:
        """Take up what is now registered, and yield each choice that can't be met."""
        self.catalogue = catalogue
        earlier, specs = self.options, self.asked.algorithms
        self.options = {}
        self.use([])
        for name, options in (settings.options | earlier).items():
            for option, value in options.items():
                try:
                    self.set(name, option, value)
                except WsdError as error:
                    yield error if name in earlier else mistake(error, "options", name, option)
        for spec in specs or settings.algorithms:
            try:
                self.use([*self.asked.algorithms, spec])
            except WsdError as error:
                yield error if specs else mistake(error, "algorithms", spec)

    def restore(self, specs: tuple[str, ...], *, every: bool) -> Iterator[WsdError]:
        """Take up a saved reply's algorithms and options, and yield each that is left out."""
        kept, uses = [], Counter(spec.partition(":")[0] for spec in specs)
        for spec in specs:
            try:
                name, own = self.read(spec)
            except WsdError as error:
                yield error
                continue
            if self.algorithm(name).remote:
                yield WsdError(f"{name} sends text elsewhere, so it waits for /use +{name}")
            elif uses[name] > 1:
                self.options.pop(name, None)
                kept.append(spec)
            else:
                self.options[name] = own
                kept.append(name)
        self.use([] if every or sorted(kept) == sorted(self._local) else kept)

    def summary(self) -> list[tuple[str, str]]:
        """Each choice in a few words, with the command that changes it."""
        names = self.names
        changed = sum(len(options) for options in self.options.values())
        facts = [
            (self.asked.lexicon, "/lexicon "),
            (f"{len(names)} algorithms" if len(names) > 2 else ", ".join(names), "/use "),
            (f"{changed} option{'s' * (changed > 1)} set" if changed else "", "/set "),
            (f"trained: {self.asked.trained}" if self.asked.trained else "", "/trained "),
            ("context on" if self.context else "", "/context "),
        ]
        return [fact for fact in facts if fact[0]]


def anchored(lexicon: str) -> str:
    """With its files named in full, so that a chat can be resumed from another folder."""
    parts = [lexicon] if os.path.isfile(lexicon) else lexicon.split("+")  # noqa: PTH113
    return "+".join(
        os.path.abspath(part) if "." in part and os.path.exists(part) else part  # noqa: PTH100, PTH110
        for part in parts
    )
