"""Methods that count the words that glosses share with the context, or with each other."""

from wsd_tui.algorithms.knowledge import gloss_options, prior_option, window_options
from wsd_tui.core.algorithm import Algorithm, lazy
from wsd_tui.core.lexicon import CHILD_RELATIONS, PARENT_RELATIONS
from wsd_tui.core.options import Option

RELATION_GROUPS = {
    "hypernyms": PARENT_RELATIONS,
    "hyponyms": CHILD_RELATIONS,
    "holonyms": ("member_holonym", "substance_holonym", "part_holonym"),
    "meronyms": ("member_meronym", "substance_meronym", "part_meronym"),
    "similar": ("similar_to", "also_see", "verb_group", "attribute"),
    "derived": ("derivation", "pertainym", "participle"),
    "entailed": ("entailment", "cause"),
    "topics": ("topic_domain", "in_topic_domain"),
}

ALGORITHMS = (
    Algorithm(
        name="lesk-original",
        factory=lazy(f"{__name__}.original:OriginalLesk"),
        description="Picks the sense whose gloss has most in common with its neighbours' glosses.",
        citation="Lesk 1986",
        needs=("glosses",),
        options=(*window_options(2), *gloss_options(), prior_option()),
        additive=True,
    ),
    Algorithm(
        name="lesk-annealing",
        factory=lazy(f"{__name__}.annealing:AnnealingLesk"),
        description="Searches a whole sentence for the senses whose glosses overlap the most.",
        citation="Cowie, Guthrie and Guthrie 1992",
        needs=("glosses",),
        options=(
            Option("temperature", 1.0, "How readily worse moves are taken at first.", (), 0, 100),
            Option("moves", 2, "Moves tried for each sense at each temperature.", (), 1, 200),
            Option("seed", 0, "Seeds the random moves."),
            *gloss_options(),
            prior_option(),
        ),
        additive=True,
    ),
    Algorithm(
        name="lesk-simplified",
        factory=lazy(f"{__name__}.simplified:SimplifiedLesk"),
        description="Picks the sense whose gloss shares the most words with the context.",
        citation="Kilgarriff and Rosenzweig 2000",
        needs=("glosses",),
        options=(*window_options(3), *gloss_options(), prior_option()),
        additive=True,
    ),
    Algorithm(
        name="lesk-extended",
        factory=lazy(f"{__name__}.extended:ExtendedLesk"),
        description="Looks for the context's words in each sense's gloss and its relatives'.",
        citation="after Banerjee and Pedersen 2003",
        needs=("glosses",),
        options=(
            *window_options(2),
            Option(
                "relations",
                tuple(RELATION_GROUPS),
                "Which related senses lend their glosses.",
                tuple(RELATION_GROUPS),
            ),
            Option("measure", "count", "How an overlap is scored.", ("count", "cosine")),
            *gloss_options(),
            prior_option(),
        ),
        additive=True,
    ),
    Algorithm(
        name="lesk-corpus",
        factory=lazy(f"{__name__}.corpus:CorpusLesk"),
        description="Finds the context's words in glosses and tagged text, favouring rare ones.",
        citation="Kilgarriff and Rosenzweig 2000",
        needs=("glosses", "examples"),
        options=(
            *window_options(10),
            Option("reach", 4, "How many tokens to read on each side in an example.", (), 0, 50),
            *gloss_options(),
            prior_option(True),
        ),
        additive=True,
    ),
)
