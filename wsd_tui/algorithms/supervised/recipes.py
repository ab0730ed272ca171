"""What a learner looks at: the feature groups, the presets, and the options that change them."""

from typing import Any

from msgspec import Struct, structs

from wsd_tui.core.options import Option

AUTO, ALL_WORDS, LEXICAL_SAMPLE = "auto", "all-words", "lexical-sample"

MORARIU_GROUPS = ("tags", "neighbours", "collocations", "bag")  # their section 4.1
RASEKH_GROUPS = ("window", "frequencies", "stems", "weights", "keywords", "related")  # 3.1 and 3.2
GROUPS = (*MORARIU_GROUPS, *RASEKH_GROUPS, "form", "heads", "paragraph")

# The columns of Rasekh et al.'s table 1.
RASEKH_FEATURE_SETS = {
    "N-Gram": "naive-bayes:preset=rasekh,features=window",
    "Word Freq": "naive-bayes:preset=rasekh,features=frequencies",
    "Word Stems": "naive-bayes:preset=rasekh,features=stems",
    "Weighting": "naive-bayes:preset=rasekh,features=weights",
    "Key Words": "naive-bayes:preset=rasekh,features=keywords",
    "Depended word": "naive-bayes:preset=rasekh",
}


class Recipe(Struct, frozen=True):
    """How examples become features. Learners with equal recipes share their training sets."""

    preset: str
    features: tuple[str, ...]
    window: int = 5
    stemming: bool = True
    stop_words: bool = True  # they are left out of bags of words
    glosses: bool = True  # the lexicon's definitions and sentences are examples too
    gloss_weight: float = 1  # how many tagged examples a definition is worth
    weighted: bool = True  # groups differ in weight, and rare words count for more
    reach: int = 100  # the tokens on each side that make a paragraph
    example_reach: int = 100  # the same in an example
    most_examples: int = 10_000  # of one word


_OURS = (*MORARIU_GROUPS, "window", "form", "heads", "paragraph")
_PLAIN: dict[str, Any] = {"stemming": False, "glosses": False, "weighted": False}
PRESETS = {
    recipe.preset: recipe
    for recipe in (
        Recipe(ALL_WORDS, _OURS, gloss_weight=4, reach=200, example_reach=50, most_examples=600),
        Recipe(LEXICAL_SAMPLE, _OURS),
        Recipe("rasekh", ("window", "keywords", "related"), stop_words=False, **_PLAIN),
        Recipe("morariu", MORARIU_GROUPS, **_PLAIN),
    )
}


def _switch(name: str, help: str) -> Option:
    return Option(name, AUTO, help, (AUTO, "on", "off"))


RECIPE_OPTIONS = (
    Option(
        "preset",
        AUTO,
        "The set-up that the other options start from; auto goes by the examples.",
        (AUTO, *PRESETS),
    ),
    Option("features", (AUTO,), "The feature groups; auto is the preset's.", (AUTO, *GROUPS)),
    Option("window", 5, "How many words on each side make the window.", minimum=1, maximum=50),
    _switch("stemming", "Match the words around the target by their stems."),
    _switch("stop-words", "Leave function words out of the bags of words."),
    _switch("glosses", "Also learn from the lexicon's definitions and example sentences."),
)


def settle(preset: str, features: tuple[str, ...], window: int = 5, **switches: str) -> Recipe:
    """A preset, with whatever the other options change in it."""
    recipe = PRESETS[preset]
    wanted = {*features, *(recipe.features if AUTO in features else ())}
    changed = {name: value == "on" for name, value in switches.items() if value != AUTO}
    groups = tuple(group for group in GROUPS if group in wanted)
    return structs.replace(recipe, features=groups, window=window, **changed)
