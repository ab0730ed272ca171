"""The baseline, which never looks at the context."""

from wsd_tui.core.algorithm import Algorithm, lazy

ALGORITHMS = (
    Algorithm(
        name="first-sense",
        factory=lazy(f"{__name__}.first_sense:FirstSense"),
        description="Picks the sense that was tagged most often, whatever the context.",
        citation="Gale, Church and Yarowsky 1992",
        additive=True,
    ),
)
