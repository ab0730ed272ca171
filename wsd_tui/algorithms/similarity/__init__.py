"""Methods that pick the sense most similar to the senses of the words around it."""

from wsd_tui.algorithms.knowledge import gloss_options, prior_option, window_options
from wsd_tui.core.algorithm import Algorithm, lazy
from wsd_tui.core.options import Option


def _measure(name: str, factory: str, citation: str, description: str) -> Algorithm:
    return Algorithm(
        name=name,
        factory=lazy(f"{__name__}.{factory}"),
        description=description,
        citation=citation,
        needs=("taxonomy",),
        options=(*window_options(6), prior_option()),
        additive=True,
    )


ALGORITHMS = (
    _measure(
        "path",
        "path:ShortestPath",
        "Rada, Mili, Bicknell and Blettner 1989",
        "Picks the sense with the shortest is-a paths to the words around it.",
    ),
    _measure(
        "leacock-chodorow",
        "leacock_chodorow:LeacockChodorow",
        "Leacock and Chodorow 1998",
        "Prefers short is-a paths to the words around it, on a log scale of the taxonomy's depth.",
    ),
    _measure(
        "wu-palmer",
        "wu_palmer:WuPalmer",
        "Wu and Palmer 1994",
        "Picks the sense that meets the words around it deepest in the taxonomy.",
    ),
    _measure(
        "resnik",
        "resnik:Resnik",
        "Resnik 1995",
        "Picks the sense that shares the most specific ancestors with the words around it.",
    ),
    _measure(
        "lin",
        "lin:Lin",
        "Lin 1998",
        "Picks the sense with the largest share of information in common with the words around it.",
    ),
    _measure(
        "jiang-conrath",
        "jiang_conrath:JiangConrath",
        "Jiang and Conrath 1997",
        "Picks the sense that differs least in information from the words around it.",
    ),
    _measure(
        "hirst-st-onge",
        "hirst_st_onge:HirstStOnge",
        "Hirst and St-Onge 1998",
        "Prefers short paths to the words around it that seldom change direction.",
    ),
    Algorithm(
        name="mihalcea-moldovan",
        factory=lazy(f"{__name__}.mihalcea_moldovan:MihalceaMoldovan"),
        description="Compares the gloss words under each sense with those under its neighbours'.",
        citation="Mihalcea and Moldovan 1999",
        needs=("glosses", "taxonomy"),
        options=(
            *window_options(2),
            Option("concepts", 12, "How many concepts of each sub-hierarchy to read.", (), 1, 200),
            *gloss_options(("synonyms", "definition")),
            prior_option(),
        ),
        additive=True,
    ),
)
