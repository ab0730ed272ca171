"""Methods that weigh a sense's place in the whole network of concepts."""

from wsd_tui.algorithms.knowledge import prior_option, window_options
from wsd_tui.core.algorithm import Algorithm, lazy
from wsd_tui.core.options import Option

CHAIN_RELATIONS = ("synonym", "hypernym", "hyponym", "sibling")
EDGE_KINDS = ("relations", "glosses")

ALGORITHMS = (
    Algorithm(
        name="conceptual-density",
        factory=lazy(f"{__name__}.conceptual_density:ConceptualDensity"),
        description="Picks the sense in the subtree where the context's senses crowd most densely.",
        citation="Agirre and Rigau 1996",
        needs=("taxonomy",),
        options=(
            *window_options(15, "text"),
            Option("alpha", 0.2, "How fast density grows with each further sense.", (), 0.01, 0.5),
            prior_option(),
        ),
        additive=True,
    ),
    Algorithm(
        name="lexical-chains",
        factory=lazy(f"{__name__}.lexical_chains:LexicalChains"),
        description="Picks the sense most strongly linked to related words all over the text.",
        citation="Galley and McKeown 2003",
        needs=("taxonomy",),
        options=(
            Option("relations", CHAIN_RELATIONS, "What links two senses.", CHAIN_RELATIONS),
            prior_option(),
        ),
        additive=True,
    ),
    Algorithm(
        name="pagerank",
        factory=lazy(f"{__name__}.pagerank:PageRank"),
        description="Picks the sense that random walks from the context's words visit most.",
        citation="Agirre and Soroa 2009",
        needs=("glosses",),
        options=(
            *window_options(10, "text"),
            Option("edges", EDGE_KINDS, "What links concepts in the graph.", EDGE_KINDS),
            Option("damping", 0.85, "The chance that a walk goes on.", (), 0.01, 0.99),
            Option("steps", 4, "How many links a walk is followed for.", (), 1, 100),
            Option("threshold", 5e-5, "A flow thinner than this is not followed.", (), 0, 1),
            prior_option(True),
        ),
        additive=True,
    ),
)
