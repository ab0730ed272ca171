"""What the conformance checks feed to a plugin."""

from wsd_tui.core.source import Entry, Lemma, LexiconSource

ORDINARY = (
    "The canoe scraped the bank of the stream.",
    "The pitcher threw a curve, and the batter drank from a glass pitcher.",
    "The judge read the sentence to the court. Outside, a crane lifted steel onto the court.",
)
AWKWARD = (
    "bass",
    "There is a crane.",
    "Kettles whistle.",
    "The violin, an old fiddle, lost a string.",
    "An okapi nibbled the zorblet's bark.",
    "We ate hot dogs, and she turned the offer down.",
    "Sharpen both axes very quickly, dear Einstein.",
    "  “CAFÉ” [/quiet] 🦭 \x1b[31m seal\r\n\r\n2*3 银行 <b>file</b>",
    "on and " * 400 + "the seal dived",
)

# Its names and keys look nothing like WordNet's, it has no counts, and two senses form a cycle.
_ROWS = (
    ("pod", "seeds", "the case in which peas grow", "plant"),
    ("pod", "servers", "containers that run together on a node", "machine"),
    ("node", "machine", "a machine that runs containers", "servers"),
    ("node", "joint", "the place where a leaf leaves the stem", ""),
    ("pea", "plant", "a climbing plant", ""),
    ("drain", "empty", "…", ""),
    ("drain", "move", "to move the work off a node", ""),
)
SMALL_LEXICON = LexiconSource(
    "small",
    "small",
    lambda: (
        Entry(
            name,
            "v" if word == "drain" else "n",
            gloss,
            (Lemma(word, f"{word}/{name}"),),
            relations=(("hypernym", parent),) if parent else (),
        )
        for word, name, gloss, parent in _ROWS
    ),
)
SMALL_LEXICON_TEXTS = ("We drain the node before each pod moves.", "A pea sat in its pod.", "pod")
