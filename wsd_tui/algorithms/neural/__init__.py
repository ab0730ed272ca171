"""Our own bi-encoder. docs/model-card.md describes it."""

from wsd_tui.core.algorithm import Algorithm, lazy
from wsd_tui.core.options import Option

# Development accuracy is level around these, so they lean towards rare senses and other domains.
PRIOR, TOPIC = 0.3, 3.0
# training/neural/calibrate.py finds these on development data.
READING, MULTIWORD, TEMPERATURE = 0.60, 2.07, 1.45

ALGORITHMS = (
    Algorithm(
        name="neural",
        factory=lazy(f"{__name__}.disambiguator:Neural"),
        description="A transformer reads the word in its context and picks the sense that fits.",
        citation="after the bi-encoder of Blevins and Zettlemoyer 2020",
        needs=("glosses",),
        options=(
            Option("prior", PRIOR, "The weight of sense frequency.", minimum=0, maximum=10),
            Option(
                "topic",
                TOPIC,
                "The weight of the likeness between the passage and the gloss.",
                minimum=0,
                maximum=100,
            ),
            Option(
                "hide",
                8,
                "How many nearby words to hide in turn, for evidence. Each costs a pass.",
                minimum=0,
                maximum=200,
            ),
        ),
        calibrated=True,
        pretrained_on=("semcor",),
    ),
)
