"""The conformance kit, for `wsd plugins check` and for a plugin's own tests."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType

from wsd_tui.core.algorithm import Disambiguator
from wsd_tui.core.document import Document
from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.core.extensions import LexiconProvider
from wsd_tui.core.progress import report
from wsd_tui.core.results import Word
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.resources import Workshop
from wsd_tui.engine.setup import Choice, read_spec
from wsd_tui.lexicons.choose import open_lexicon, read_layers
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.plugins import samples
from wsd_tui.plugins.conformance import (
    AlgorithmChecks,
    Finding,
    annotator_problems,
    finding,
    lexicon_problems,
)
from wsd_tui.plugins.discovery import Found, file_plugin, find_name
from wsd_tui.plugins.registry import BUILT_IN, Plugin, Registry, load_registry
from wsd_tui.plugins.supervisor import PluginError
from wsd_tui.text.pipeline import parse

# An installed plugin's name, the path of a `.py` file, or a module that holds hooks.
Source = str | Path | ModuleType


def check_plugin(
    plugin: Source, *, algorithms: Iterable[str] = (), lexicons: Iterable[str] = ()
) -> list[Finding]:
    """Run every check on a plugin, and raise AssertionError if any fails.

    `algorithms` and `lexicons` are written as for `-a` and `--lexicon`. They give options and
    arguments, and a remote algorithm is run only if it is among them.
    """
    __tracebackhide__ = True  # pytest then shows the caller's line.
    registry, [loaded] = load_plugins([plugin])
    findings = list(Kit(registry, algorithms, lexicons).check(loaded))
    if failed := [f"{f.subject}, {f.check}: {f.problem}" for f in findings if f.problem]:
        raise AssertionError("\n".join(failed))
    return findings


def answer(plugin: Source, algorithm: str, text: str, *, lexicon: str = "wordnet") -> Word:
    """What `wsd explain` gives for the `*marked*` word of a text, with this plugin loaded."""
    registry, _ = load_plugins([plugin])
    workshop = Workshop(registry, open_lexicon(lexicon, registry.lexicons))
    document = parse(text, workshop.lexicon, marks=True)
    marked = [target for target in document.targets if target.marked]
    if len(marked) != 1:
        raise WsdError("Mark one word that the lexicon has, as in 'the *bank* of the river'.")
    return Engine(workshop, [algorithm]).compare(document.asking(marked)).words[0]


def load_plugins(sources: Sequence[Source]) -> tuple[Registry, list[Plugin]]:
    """A registry that holds these plugins, and their records. With none, it holds all installed."""
    names = [s for s in sources if isinstance(s, str) and not s.endswith(".py")]
    # Left to itself, a module can't clash with an installed copy of its own.
    registry = load_registry(installed=bool(names) or not sources)
    installed = {plugin.name: plugin for plugin in registry.plugins}

    def load(source: Source) -> Plugin:
        if isinstance(source, ModuleType):
            registry.add(Found(source.__name__, "", "module", lambda: [source]))
        elif source not in names:
            registry.add(file_plugin(str(source)))
        elif name := find_name(str(source), installed):
            return installed[name]
        elif Path(source).is_dir():
            raise WsdError(f"Install it first, with: wsd plugins install -e {source}")
        else:
            raise unknown("installed plugin", str(source), installed)
        return registry.plugins[-1]

    return registry, list(map(load, dict.fromkeys(sources)))


class Kit:
    def __init__(
        self, registry: Registry, algorithms: Iterable[str] = (), lexicons: Iterable[str] = ()
    ) -> None:
        self.registry = registry
        self._named = [read_spec(spec, registry) for spec in algorithms]
        self._layers = [each for spec in lexicons for each in read_layers(spec, registry.lexicons)]

    def check(self, plugin: Plugin) -> Iterator[Finding]:
        subject = f"plugin {plugin.name}"
        yield Finding(subject, "loads", plugin.error)
        asked = {choice.algorithm.name for choice in self._named}
        for name in [each for each in plugin.algorithms if each in asked] or plugin.algorithms:
            named = [choice for choice in self._named if choice.algorithm.name == name]
            for choice in named or [read_spec(name, self.registry)]:
                if named or not choice.algorithm.remote:
                    yield from self.check_algorithm(choice)
                else:
                    reason = f"it is remote, so name it with -a {name}"
                    yield Finding(f"algorithm {name}", "answers", skipped=reason)
        for name in plugin.annotators:
            for check, (workshop, documents) in self._benches.items():
                annotator = self.registry.annotators[name]
                problems = annotator_problems(annotator, workshop.lexicon, documents)
                yield finding(f"annotator {name}", check, problems)
        for name in plugin.lexicons:
            yield from self._check_lexicon(self.registry.lexicons[name], plugin)
        if supervisor := self.registry.supervisors.get(plugin.name):
            printed = supervisor.printed and f"it printed: {supervisor.printed}"
            yield Finding(subject, "prints nothing", printed)
        report("")

    def check_algorithm(self, choice: Choice) -> Iterator[Finding]:
        subject = f"algorithm {choice.spec}"
        report(f"Checking {subject}")
        for label, (workshop, documents) in self._benches.items():
            if reason := workshop.why_not_applicable(choice.algorithm):
                yield Finding(subject, f"answers {label}", skipped=reason)
                continue

            def build(workshop: Workshop = workshop) -> Disambiguator:
                return workshop.build_anew(choice)

            checks = AlgorithmChecks(build, documents)
            answers = finding(subject, f"answers {label}", checks.answers())
            yield answers
            if answers.problem:
                continue
            if choice.algorithm.additive:
                yield finding(subject, f"evidence adds up {label}", checks.adds_up())
            if label == "on ordinary text":
                yield finding(subject, "gives the same answer twice", checks.repeats())
                yield finding(subject, "ignores other targets", checks.ignores_other_targets())
                yield finding(subject, "explains only on request", checks.explains_on_request())
                yield finding(subject, "works from threads", checks.shares_between_threads())

    def _check_lexicon(self, provider: LexiconProvider, plugin: Plugin) -> Iterator[Finding]:
        subject = f"lexicon {provider.name}"
        arguments = [argument for name, argument in self._layers if name == provider.name]
        if not arguments and (reason := _why_not_unasked(provider, plugin)):
            yield Finding(subject, "compiles", skipped=reason)
            return
        for argument in arguments or [""]:
            yield finding(subject, "compiles", lexicon_problems(partial(provider.open, argument)))

    @cached_property
    def _benches(self) -> dict[str, tuple[Workshop, list[Document]]]:
        wordnet = Workshop(self.registry, open_lexicon("wordnet", self.registry.lexicons))
        small = Workshop(self.registry, CompiledLexicon(samples.SMALL_LEXICON, keep=False))
        return {
            label: (workshop, list(map(workshop.parse, texts)))
            for label, workshop, texts in (
                ("on ordinary text", wordnet, samples.ORDINARY),
                ("on awkward text", wordnet, samples.AWKWARD),
                ("on a small lexicon", small, samples.SMALL_LEXICON_TEXTS),
            )
        }


def _why_not_unasked(provider: LexiconProvider, plugin: Plugin) -> str | None:
    try:
        source = provider.open("")
    except PluginError:
        return None  # The check will report it.
    except WsdError as error:
        return str(error)  # It wants an argument.
    large = plugin.origin == BUILT_IN and source.public
    return f"it is a large download, so name it with --lexicon {provider.name}" if large else None
