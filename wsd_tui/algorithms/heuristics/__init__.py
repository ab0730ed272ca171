"""Rules of thumb about how words behave in real text."""

from wsd_tui.core.algorithm import Algorithm, lazy
from wsd_tui.core.options import Option

ALGORITHMS = (
    Algorithm(
        name="one-sense-per-discourse",
        factory=lazy(f"{__name__}.discourse:OneSensePerDiscourse"),
        description="Pools another algorithm's answers for all of a word's uses in the text.",
        citation="Gale, Church and Yarowsky 1992",
        needs=("examples",),
        options=(Option("base", "naive-bayes", "The algorithm that judges each occurrence."),),
        additive=True,
    ),
    Algorithm(
        name="one-sense-per-collocation",
        factory=lazy(f"{__name__}.collocation:OneSensePerCollocation"),
        description="Picks the sense that the word had beside the same words in tagged text.",
        citation="Yarowsky 1993",
        needs=("examples",),
        options=(
            Option("minimum", 2, "How many examples make a collocation known.", minimum=1),
            Option(
                "purity",
                0.75,
                "The share of a collocation's examples that must have one sense.",
                minimum=0,
                maximum=1,
            ),
        ),
        additive=True,
    ),
)
