"""/path: how two words or senses are related, under each similarity measure."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct, structs

from wsd_tui.chat.cards import Card, Entry
from wsd_tui.chat.commands import arguments
from wsd_tui.chat.commands.command import Command, Outcome
from wsd_tui.chat.worker.bench import Bench
from wsd_tui.core.document import TAG_OF_POS, Document, Reading, Target, Token
from wsd_tui.core.errors import WsdError
from wsd_tui.core.evidence import Path
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos, Sense
from wsd_tui.engine.setup import Setup
from wsd_tui.render.drawing import number
from wsd_tui.render.evidence.path import draw_steps
from wsd_tui.render.lines import Line, Piece, heading, indented, line, muted, strong, wrap
from wsd_tui.render.senses import describe_word

if TYPE_CHECKING:
    from wsd_tui.chat.conversation import Chat

FAMILY = "similarity"


class Measured(Struct, frozen=True):
    algorithm: str
    score: float
    sense: str  # the first word's most similar sense
    gloss: str
    path: Path | None


class Paths(Card):
    words: tuple[str, str]
    measures: list[Measured]

    def draw(self, width: int) -> list[Line]:
        one, other = self.words
        lines = [heading(line(strong(one), muted(" to "), strong(other)), width)]
        groups: dict[object, list[Measured]] = {}
        for each in self.measures:
            route = each.path and tuple(step.name for step in each.path.steps)
            groups.setdefault(each.score and (each.sense, route), []).append(each)
        unrelated = groups.pop(0, [])
        for group in groups.values():
            first = group[0]
            scores = [
                line(m.algorithm, Piece(f"\u00a0{number(m.score)}   ", "accent")) for m in group
            ]
            lines += [line()] * (len(lines) > 1) + wrap(line(*scores), width)
            lines += wrap(muted(f"{first.sense}: {first.gloss}"), width, "  ")
            if first.path:
                lines += indented(draw_steps(first.path.steps, first.path.ancestor, width - 2))
        if unrelated:
            names = ", ".join(each.algorithm for each in unrelated)
            lines += [line()] * (len(lines) > 1) + wrap(names, width, muted("no similarity: "))
        return lines


async def path(chat: Chat, entry: Entry, argument: str) -> Outcome:
    names = [arguments.unnumbered(name) for name in arguments.split(argument)]
    if len(names) == 1 and chat.focus:
        names.insert(0, chat.reply.word.verdict.key)
    if len(names) != 2:
        raise WsdError(
            'Name two words or senses, as in /path boat river or /path "hot dog" bun.n.01'
        )
    listings = chat.choices.catalogue.algorithms.values()
    specs = tuple(each.name for each in listings if each.family == FAMILY and not each.remote)
    setup = structs.replace(chat.choices.setup, algorithms=specs)
    return await chat.worker.ask(measure, setup, names[0], names[1])


def measure(bench: Bench, setup: Setup, one: str, other: str) -> Paths:
    """Each measure is asked about a text of just these two words, so its own code answers."""
    engine = bench.engine(setup)
    ours, theirs = _by_pos(one, engine.lexicon), _by_pos(other, engine.lexicon)
    pairs = [(ours[pos], theirs[pos]) for pos in ours if pos in theirs]
    pairs = pairs or [(next(iter(ours.values())), next(iter(theirs.values())))]
    documents = [_two_words(*pair) for pair in pairs]
    measures = []
    for choice in engine.choices:
        found = [Measured(choice.label, 0.0, "", "", None)]
        for document in documents:
            with bench.running(choice.algorithm.name, 3):
                (decision,) = engine.decide(choice, document, {0})
            if decision.choice is not None and decision.scores:
                sense = document.targets[0].candidates[decision.choice]
                paths = (
                    e for e in decision.evidence if isinstance(e, Path) and e.sense == sense.key
                )
                score = decision.scores[decision.choice]
                found.append(
                    Measured(choice.label, score, sense.name, sense.gloss, next(paths, None))
                )
        measures.append(max(found, key=lambda each: each.score))
    return Paths((_title(one, pairs[0][0][0]), _title(other, pairs[0][1][0])), measures)


def _by_pos(name: str, lexicon: Lexicon) -> dict[Pos, tuple[Sense, ...]]:
    keys = [each.key for each in describe_word(name, lexicon, lambda _: ())]
    senses = [sense for key in keys if (sense := lexicon.sense(key))]
    return {p: own for p in POS_NAMES if (own := tuple(s for s in senses if s.pos == p))}


def _two_words(ours: tuple[Sense, ...], theirs: tuple[Sense, ...]) -> Document:
    # Methods skip a word with one sense, and a neighbour with the target's lemma or a stop word's.
    names, sides = ("target", "neighbour"), (ours * 2 if len(ours) == 1 else ours, theirs)
    text, tokens, words = " ".join(names), [], []
    for index, (name, senses) in enumerate(zip(names, sides, strict=True)):
        start, pos = text.index(name), senses[0].pos
        tokens.append(Token(name, start, start + len(name), TAG_OF_POS[pos], name, 0))
        words.append(Target.of(index, [Reading(name, pos, index, index, senses)]))
    return Document(text, tuple(tokens), (range(2),), tuple(words), (words[0],))


def _title(name: str, sense: Sense) -> str:
    return sense.name if name == sense.key else name


PATH = Command(
    *("path", "A B", "How two words are linked, by each measure", path),
    lambda chat, done, _: (
        structs.replace(each, text=each.text.replace(" ", "_"), final=bool(done))
        for each in arguments.words(chat)
        if len(done) < 2
    ),
    details="Each is a word, whose nearest sense is taken, or a sense such as bank.n.01. "
    "With one, the path starts at the selected word's verdict.",
)
