"""A reply comes in three steps: the verdicts, the other algorithms, and one word's evidence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from wsd_tui.chat.cards import Entry
from wsd_tui.chat.question import Answer, Question
from wsd_tui.chat.reply import Reply, results_of
from wsd_tui.chat.worker import jobs
from wsd_tui.core.errors import WsdError, unknown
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

    def question(self, text: str, *, marks: bool = True) -> Question:
        earlier: dict[str, None] = {}
        for entry in reversed(self.chat.replies()) if self.chat.choices.context else ():
            if isinstance(entry.card, Reply) and entry.card.changes is None:
                if sum(map(len, earlier)) + len(entry.card.text) > CONTEXT_LIMIT:
                    break
                earlier[f"{entry.card.text}\n\n"] = None
        return Question(text, self.chat.choices.setup, "".join(reversed(earlier)), marks)

    async def reply(
        self, entry: Entry, question: Question, caption: str = "", before: Reply | None = None
    ) -> None:
        """Answer into an entry. With `before`, the reply also tells what has changed."""
        answer = await self.chat.worker.ask(jobs.verdicts, question)
        entry.held = reply = Reply.of(question, answer, caption)
        if before and reply.words and not reply.word.marked:
            for old, new in counterparts(before.words, reply.words):
                if old.id == before.selected:
                    reply.selected = new.id or ""
        self.chat.add(entry)
        self.chat.select(entry)
        await self.compare(entry)
        if before:
            reply.changes = find_changes(before.words, reply.words)
            self.chat.front.show(entry)
        await self._explain_columns(entry)
        await self._finish(entry, reply)

    async def rerun(self, entry: Entry, caption: str, text: str | None = None) -> str | None:
        """Answer the message in focus again, or an edit of it, under the present choices."""
        if self.chat.focus is None:
            return caption
        before = self.chat.reply
        await self.compare(self.chat.focus)
        question = structs.replace(before.question, setup=self.chat.choices.setup)
        if text is not None:
            question = structs.replace(question, text=text, marks=True)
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
        if (entry := self.chat.focus) and self.is_wanting(reply := self.chat.reply):
            await self.compare(entry)
            await self._explain_columns(entry)
            await self._finish(entry, reply)
            self.chat.save(entry)

    async def compare(self, entry: Entry) -> None:
        reply = entry.card
        assert isinstance(reply, Reply)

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
        answer = await self.chat.worker.ask(jobs.explain, reply.question, word.id, [label], rival)
        for fresh in results_of(answer, word):
            return fresh, answer.stamp != reply.stamp
        raise WsdError(f"'{label}' is no longer installed, and its evidence was not saved.")

    async def _explain_columns(self, entry: Entry) -> None:
        reply = entry.card
        assert isinstance(reply, Reply)
        if reply.selected not in reply.compared or not (labels := self._lacking(reply)):
            return
        word = reply.word

        def receive(answer: Answer, explained: Sequence[str] = ()) -> None:
            reply.add_evidence(word, explained, answer)
            self.chat.front.show(entry)

        asked = (reply.question, word.id, labels)
        receive(await self.chat.worker.ask(jobs.explain, *asked, early=receive), labels)

    async def _finish(self, entry: Entry, reply: Reply) -> None:
        def receive(answer: Answer) -> None:
            reply.add_words(answer)
            self.chat.front.show(entry)

        if reply.unfinished:
            await self.chat.worker.ask(jobs.more_verdicts, reply.question, early=receive)
            reply.unfinished = False
            self.chat.front.show(entry)
