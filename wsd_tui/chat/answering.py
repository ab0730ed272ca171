"""A reply comes in three steps: the verdicts, the other algorithms, and one word's evidence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from msgspec import structs

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.question import Answer, Question
from wsd_tui.chat.reply import Reply, results_of
from wsd_tui.chat.worker import jobs
from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.core.limits import check_message
from wsd_tui.core.results import Result, Word
from wsd_tui.render.changes import counterparts, find_changes
from wsd_tui.render.reply import shown_columns
from wsd_tui.text.select import pick

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

CONTEXT_LIMIT = 5_000  # characters of earlier messages


class Answering:
    def __init__(self, chat: Chat) -> None:
        self.chat = chat
        # Kept so that the context can be gathered without unpacking every reply.
        self._messages: WeakKeyDictionary[Entry, str] = WeakKeyDictionary()

    def question(self, text: str, *, marks: bool = True) -> Question:
        earlier: dict[str, None] = {}
        for entry in reversed(self.chat.replies()) if self.chat.choices.context else ():
            if message := self._message(entry):
                if sum(map(len, earlier)) + len(message) > CONTEXT_LIMIT:
                    break
                earlier[f"{message}\n\n"] = None
        return Question(text, self.chat.choices.setup, "".join(reversed(earlier)), marks)

    async def reply(
        self, entry: Entry, question: Question, caption: str = "", before: Reply | None = None
    ) -> None:
        """Answer into an entry. With `before`, the reply also tells what has changed."""
        chat = self.chat
        near = before.word.start if before and before.words else 0
        answer = await chat.worker.ask(jobs.verdicts, question, near)
        entry.held = reply = Reply.of(question, answer, caption)
        reply.every_algorithm = not chat.choices.asked.algorithms
        reply.context_on = chat.choices.context
        earlier = [word for word in before.words if word.id in before.compared] if before else []
        if before and reply.words and not reply.word.marked:
            for old, new in counterparts(earlier, reply.words):
                if old.id == before.selected:
                    reply.selected = new.id or ""
        chat.add(entry)
        chat.select(entry)
        await self.compare(entry)
        if before:
            reply.changes = find_changes(earlier, reply.words)
            chat.front.show(entry)
        await self._explain_columns(entry)
        self._read_on_later(entry, before)

    async def rerun(self, entry: Entry, caption: str, text: str | None = None) -> str | None:
        """Answer the message in focus again, or an edit of it, under the present choices."""
        if self.chat.focus is None:
            return caption
        before = self.chat.reply
        await self.compare(self.chat.focus)
        question = structs.replace(before.question, setup=self.chat.choices.setup)
        if text is not None:
            question = structs.replace(question, text=check_message(text), marks=True)
        await self.reply(entry, question, caption, before)
        return None

    def is_wanting(self, reply: Reply) -> bool:
        return reply.unfinished or bool(self._lacking(reply))

    def _lacking(self, reply: Reply) -> list[str]:
        """The columns that have no evidence yet for the selected word."""
        if not reply.comparison.words:
            return []
        if reply.selected not in reply.compared:
            return list(reply.question.setup.algorithms)
        if len(reply.word.candidates) == 1:
            return []
        shown = shown_columns(reply.word, self.chat.front.room[0], self.chat.columns)
        done = reply.explained.get(reply.selected, ())
        return [result.algorithm for result in shown if result.algorithm not in done]

    async def fill(self) -> None:
        if (entry := self.chat.focus) and self.is_wanting(self.chat.reply):
            await self.compare(entry)
            await self._explain_columns(entry)
            self._read_on_later(entry)
            self.chat.save(entry)

    async def compare(self, entry: Entry) -> None:
        reply = _reply_of(entry)

        def receive(answer: Answer, compared: bool = False) -> None:
            reply.add_words(answer, compared=compared)
            self.chat.front.show(entry)

        if reply.comparison.words and reply.selected not in reply.compared:
            asked = (reply.question, reply.selected)
            receive(await self.chat.worker.ask(jobs.compare, *asked, early=receive), compared=True)

    async def word(self, query: str = "") -> Word:
        """Select the word that a command names, or else keep the selection, with all results."""
        chat, reply, entry = self.chat, self.chat.reply, self.chat.focus
        assert entry
        if query:
            if "#" in query or not pick(reply.comparison.words, query):
                await self.finish(entry)
            found = pick(reply.comparison.words, query)
            if not found:
                start = await chat.worker.ask(jobs.locate, reply.question, query)
                found = [word for word in reply.words if word.start <= start < word.end]
            if not found:
                raise WsdError(f"'{query}' has no sense of its own here.")
            if "#" in query or all(word.id != reply.selected for word in found):
                chat.look_at(entry, found[0].id, reveal=False)
        await self.compare(entry)
        return reply.word

    async def evidence(
        self, word: Word, algorithm: str = "", rival: str | None = None
    ) -> tuple[Result, bool]:
        """One algorithm's result in full, by default the verdict's, and whether it is a rerun."""
        reply, labels = self.chat.reply, [result.algorithm for result in word.results]
        label = algorithm or word.verdict.source or labels[0]
        if (result := word.result(label)) is None:
            raise unknown("algorithm in this reply called", label, labels)
        if rival is None and label in reply.explained.get(word.id or "", ()):
            return result, word.id in reply.reruns
        answer = await self.chat.worker.ask(jobs.explain, reply.question, [word.id], [label], rival)
        for fresh in results_of(answer, word):
            return fresh, answer.stamp != reply.stamp
        raise WsdError(f"'{label}' is no longer installed, and its evidence was not saved.")

    async def finish(self, entry: Entry) -> None:
        """Wait for the rest of a long message's verdicts."""
        while _reply_of(entry).unfinished:
            await self._read_on(entry)

    async def more_verdicts(self, reply: Reply) -> int:
        """Add some, and say how many words are left."""
        known = {word.id for word in reply.words}
        answer = await self.chat.worker.ask(jobs.more_verdicts, reply.question, known)
        reply.add_words(answer)
        reply.unfinished = answer.left > 0
        return answer.left

    def _message(self, entry: Entry) -> str:
        """What a reply adds to the context, which for a rerun is nothing."""
        if entry not in self._messages:
            card = entry.card
            own = isinstance(card, Reply) and card.changes is None and card.text
            self._messages[entry] = own or ""
        return self._messages[entry]

    async def _explain_columns(self, entry: Entry) -> None:
        reply = _reply_of(entry)
        if reply.selected not in reply.compared or not (labels := self._lacking(reply)):
            return

        def receive(answer: Answer, explained: Sequence[str] = ()) -> None:
            reply.add_evidence(answer, explained)
            self.chat.front.show(entry)

        asked = (reply.question, [reply.selected], labels)
        receive(await self.chat.worker.ask(jobs.explain, *asked, early=receive), labels)

    def _read_on_later(self, entry: Entry, before: Reply | None = None) -> None:
        """A long message is finished a moment at a time, and all that the user sends goes first."""
        reply = _reply_of(entry)

        async def step() -> None:
            if entry in self.chat.entries:
                await self._read_on(entry)
                self._read_on_later(entry, before)
                if before and not reply.unfinished:
                    reply.changes = find_changes(before.words, reply.words)
                    self.chat.front.show(entry)
                    self.chat.save(entry)

        if reply.unfinished:
            self.chat.later(step, patient=True)

    async def _read_on(self, entry: Entry) -> None:
        reply = _reply_of(entry)
        if not reply.unfinished:
            return
        left, done = await self.more_verdicts(reply), len(reply.comparison.words)
        self.chat.report("Reading on" * reply.unfinished, done, done + left)
        self.chat.front.show(entry)
        if not reply.unfinished:
            self.chat.save(entry)


def _reply_of(entry: Entry) -> Reply:
    assert isinstance(entry.card, Reply)
    return entry.card
