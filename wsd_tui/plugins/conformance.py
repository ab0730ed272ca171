"""The contract that every algorithm, annotator and lexicon keeps, as checks that can be run."""

from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import isclose

from msgspec import Struct

from wsd_tui.core.algorithm import Disambiguator
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Target
from wsd_tui.core.errors import describe
from wsd_tui.core.evidence import totals
from wsd_tui.core.extensions import Annotator
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.source import LexiconSource
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.plugins.guard import guarded

_TOLERANCE = 1e-4  # Sums of single-precision numbers differ by this much with their order.
_THREADS = 4


class Finding(Struct, frozen=True):
    subject: str  # such as "algorithm domains"
    check: str
    problem: str | None = None  # the first that was found
    skipped: str | None = None  # why the check was not made


Problems = Iterator[str]


def finding(subject: str, check: str, problems: Problems) -> Finding:
    try:
        return Finding(subject, check, next(problems, None))
    except Exception as error:
        return Finding(subject, check, describe(error))


class AlgorithmChecks:
    """Each check yields its problems. All of them compare with one first run."""

    def __init__(self, build: Callable[[], Disambiguator], documents: Sequence[Document]) -> None:
        self._build, self._documents = build, documents
        self._built: Disambiguator | None = None
        self._first = [self._run(document, range(len(document.targets))) for document in documents]

    def answers(self) -> Problems:
        """Valid senses, finite scores, and evidence that names candidates and real ranges."""
        for document, target, decision in self._each():
            if decision.status == "error":
                yield f"{_where(document, target)}: {decision.reason}"
            elif decision.status != "chosen" and not decision.reason:
                yield f"{_where(document, target)}: the status {decision.status} needs a reason"

    def repeats(self) -> Problems:
        """Also when built afresh and given the texts in another order."""
        yield from self._differences(list(map(self._run, self._documents)), "when asked again")
        fresh = self._build()
        again = [guarded(lambda: fresh, document, ()) for document in reversed(self._documents)]
        yield from self._differences(again[::-1], "when built again")

    def ignores_other_targets(self) -> Problems:
        for document, decisions in zip(self._documents, self._first, strict=True):
            last = len(decisions) - 1
            for share in ([last // 2], range(last, -1, -2)) if decisions else ():
                asked = document.asking(document.targets[n] for n in share)
                for n, decision in zip(share, self._run(asked), strict=True):
                    if not _same(decision, decisions[n]):
                        where = _where(document, document.targets[n])
                        yield f"{where}: the answer changed when fewer targets were asked about"

    def explains_on_request(self) -> Problems:
        for document in self._documents:
            for target, decision in zip(
                document.targets[1:], self._run(document, [0])[1:], strict=True
            ):
                if decision.evidence:
                    yield f"{_where(document, target)}: it gave evidence that was not asked for"

    def adds_up(self) -> Problems:
        for document, target, decision in self._each():
            if decision.choice is None or len(decision.scores) < 2:
                continue
            keys = [sense.key for sense in target.candidates]
            scores: dict[str | None, float] = dict(zip(keys, decision.scores, strict=True))
            sums = totals(decision.evidence)
            winner = keys[decision.choice]
            if decision.status == "chosen" and all(sense != winner for sense, _ in sums):
                sums[winner, None] = 0.0
            for (sense, against), total in sums.items():
                expected = scores[sense] - scores.get(against, 0.0)
                if not _close(total, expected):
                    yield (
                        f"{_where(document, target)}: the evidence for {sense} sums to "
                        f"{total:g}, and its {'lead' if against else 'score'} is {expected:g}"
                    )

    def shares_between_threads(self) -> Problems:
        self._built = self._build()  # Races are likeliest while an algorithm's caches are cold.
        with ThreadPoolExecutor(_THREADS) as threads:
            answers = list(threads.map(self._run, self._documents))
        yield from self._differences(answers, "when run from several threads")

    def _run(self, document: Document, explain: Collection[int] = ()) -> list[Decision]:
        def built() -> Disambiguator:
            if self._built is None:
                self._built = self._build()
            return self._built

        return guarded(built, document, explain) if document.targets else []

    def _each(self) -> Iterator[tuple[Document, Target, Decision]]:
        for document, decisions in zip(self._documents, self._first, strict=True):
            for target, decision in zip(document.targets, decisions, strict=True):
                yield document, target, decision

    def _differences(self, answers: list[list[Decision]], when: str) -> Problems:
        later = (decision for decisions in answers for decision in decisions)
        for (document, target, decision), other in zip(self._each(), later, strict=True):
            if not _same(decision, other):
                cause = f" ({other.reason})" if other.status == "error" else ""
                yield f"{_where(document, target)}: the answer changed {when}{cause}"


def annotator_problems(
    annotator: Annotator, lexicon: Lexicon, documents: Sequence[Document]
) -> Problems:
    for document in documents:
        for sense in (sense for target in document.targets for sense in target.candidates):
            for line in annotator.annotate(sense, lexicon):
                if len(line.splitlines()) != 1:
                    yield f"{sense.key}: each string must be one line of text, unlike {line!r}"


def lexicon_problems(open_source: Callable[[], LexiconSource]) -> Problems:
    source = open_source()
    lexicon = CompiledLexicon(source, keep=False)
    if open_source().fingerprint != source.fingerprint:
        yield "its fingerprint changed when it was opened again, so every run would compile it"
    for entry in source.entries():
        for lemma in entry.lemmas:
            sense = lexicon.sense(lemma.key)
            if sense is None or sense.name != entry.name:
                yield f"the key '{lemma.key}' meant something else when it was read again"
            elif any(map(str.isspace, lemma.key)) or not sense.lemma:
                yield f"'{lemma.key}' needs a word, and a key without spaces"


def _same(one: Decision, other: Decision) -> bool:
    numbers = [(*each.scores, *each.probabilities) for each in (one, other)]
    alike = (one.status, one.choice, len(numbers[0])) == (
        other.status,
        other.choice,
        len(numbers[1]),
    )
    return alike and all(map(_close, *numbers))


def _close(one: float, other: float) -> bool:
    return isclose(one, other, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE)


def _where(document: Document, target: Target) -> str:
    text = document.text if len(document.text) <= 60 else f"{document.text[:59]}…"
    return f"'{document.tokens[target.token].text}' in {text!r}"
