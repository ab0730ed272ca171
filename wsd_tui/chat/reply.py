"""The answer to a message, which grows as the worker is asked for more of it."""

from collections.abc import Collection

from msgspec import field, structs

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.question import Answer, Question
from wsd_tui.core.errors import WsdError
from wsd_tui.core.results import Comparison, Result, Word
from wsd_tui.core.terms import fold
from wsd_tui.render.changes import Change
from wsd_tui.render.verdicts import opening_word


class Reply(Card):
    """Words are named by their ids. `chat.view` draws it, since that depends on the focus."""

    question: Question
    comparison: Comparison
    stamp: str
    selected: str = ""
    caption: str = ""
    unfinished: bool = False  # a long text, some of whose words have no verdict yet
    changes: list[Change] | None = None  # against the reply that it reruns
    # The words that every algorithm has answered.
    compared: set[str] = field(default_factory=set)
    # For each word, the algorithms that gave evidence.
    explained: dict[str, set[str]] = field(default_factory=dict)
    # The words with parts worked out under other versions.
    reruns: set[str] = field(default_factory=set)
    # The choices that the question does not show, for a resumed chat to take up.
    every_algorithm: bool = False
    context_on: bool = False

    @classmethod
    def of(cls, question: Question, answer: Answer, caption: str = "") -> "Reply":
        reply = cls(question, answer.comparison, answer.stamp, caption=caption)
        reply.unfinished = answer.left > 0
        if words := reply.words:
            reply.selected = words[opening_word(answer.comparison)].id or ""
        return reply

    @property
    def words(self) -> list[Word]:
        return list(self.comparison.words_and_parts())

    @property
    def index(self) -> int:
        return next((n for n, word in enumerate(self.words) if word.id == self.selected), 0)

    @property
    def word(self) -> Word:
        if words := self.words:
            return words[self.index]
        raise WsdError("That message has no word that is in the lexicon.")

    @property
    def text(self) -> str:
        """The message without its marks or its context."""
        return self.comparison.text[len(self.question.context) :]

    def names(self) -> list[str]:
        """What a user would type for each of `words`, such as `pitcher#2`."""
        seen: dict[str, int] = {}
        names = []
        for word in self.words:
            forms = dict.fromkeys([fold(word.text), word.lemma])
            seen |= {form: seen.get(form, 0) + 1 for form in forms}
            count = seen[fold(word.text)]
            names.append(" ".join(word.text.split()) + (f"#{count}" if count > 1 else ""))
        return names

    def add_words(self, answer: Answer, *, compared: bool = False) -> None:
        new = {word.id or "" for word in answer.comparison.words_and_parts()}
        kept = [word for word in self.comparison.words if word.id not in new]
        words = sorted([*kept, *answer.comparison.words], key=lambda word: word.start)
        errors = answer.comparison.errors or self.comparison.errors
        self.comparison = structs.replace(self.comparison, words=tuple(words), errors=errors)
        self.compared |= new if compared else set()
        self.reruns |= new if answer.stamp != self.stamp else set()

    def add_evidence(self, answer: Answer, labels: Collection[str] = ()) -> None:
        """The answer's words count as explained by `labels`."""
        ids = {word.id or "" for word in answer.comparison.words_and_parts()}

        def updated(word: Word) -> Word:
            fresh = results_of(answer, word) if word.id in ids else ()
            found = {result.algorithm: result for result in fresh}
            results = tuple(found.get(result.algorithm, result) for result in word.results)
            return structs.replace(word, results=results, parts=tuple(map(updated, word.parts)))

        words = tuple(map(updated, self.comparison.words))
        self.comparison = structs.replace(self.comparison, words=words)
        self.explained |= {word: {*self.explained.get(word, ()), *labels} for word in ids}
        self.reruns |= ids if answer.stamp != self.stamp else set()


def last_reply(entries: list[Entry]) -> Entry | None:
    """Of those that this version can read."""
    replies = (entry for entry in reversed(entries) if entry.holds(Reply))
    return next((entry for entry in replies if isinstance(entry.card, Reply)), None)


def results_of(answer: Answer, word: Word) -> tuple[Result, ...]:
    """The results in an answer for one word, provided that they are about the same senses."""
    fresh = next(each for each in answer.comparison.words_and_parts() if each.id == word.id)
    if [each.key for each in fresh.candidates] != [each.key for each in word.candidates]:
        raise WsdError(f"The senses of '{word.text}' have changed. Send the message again.")
    return fresh.results


def bare(word: Word, results: tuple[Result, ...] = ()) -> Word:
    """For a card that needs only who chose what, in the word's own results or in these."""
    choices = (structs.replace(each, scores=(), evidence=()) for each in results or word.results)
    return structs.replace(word, results=tuple(choices), parts=())
