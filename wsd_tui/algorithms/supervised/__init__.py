"""Methods that learn a classifier for each word from sense-tagged examples."""

from wsd_tui.algorithms.supervised.recipes import RASEKH_FEATURE_SETS, RECIPE_OPTIONS
from wsd_tui.core.algorithm import Algorithm, lazy
from wsd_tui.core.options import Option

__all__ = ["ALGORITHMS", "RASEKH_FEATURE_SETS"]

_PRIOR = Option("prior", True, "Favour the senses that have more tagged examples.")
_SMOOTHING = Option(
    "smoothing", 1.0, "How far rarely seen features are distrusted.", minimum=0.001, maximum=1000
)


def _learner(name: str, path: str, description: str, citation: str, *options: Option) -> Algorithm:
    return Algorithm(
        name=name,
        factory=lazy(f"{__name__}.{path}"),
        description=description,
        citation=citation,
        needs=("examples",),
        options=(*RECIPE_OPTIONS, *options),
        additive=True,
    )


ALGORITHMS = (
    _learner(
        "naive-bayes",
        "naive_bayes:NaiveBayes",
        "Picks the sense whose tagged examples make the words around the target most probable.",
        "Gale, Church and Yarowsky 1992; Rasekh, Sadreddini and Fakhrahmad 2014",
        _SMOOTHING,
        _PRIOR,
    ),
    _learner(
        "svm",
        "svm:SupportVectorMachine",
        "Learns the feature weights that part each sense's examples from the rest most widely.",
        "Cortes and Vapnik 1995; Lee and Ng 2002",
        Option("cost", 2.0, "The price of misfitting an example.", minimum=0.001, maximum=1000),
        _PRIOR,
    ),
    _learner(
        "knn",
        "knn:NearestNeighbours",
        "Lets the tagged examples that are most like this context vote.",
        "Ng and Lee 1996",
        Option("k", 15, "How many examples vote.", minimum=1, maximum=1000),
        _PRIOR,
    ),
    _learner(
        "decision-list",
        "decision_list:DecisionList",
        "Ranks clues by how reliable they were in the examples, and follows the best one present.",
        "Yarowsky 1994",
        _SMOOTHING,
        Option(
            "threshold",
            0.0,
            "Abstain unless a rule has at least these log odds; 0 always answers.",
            minimum=0,
        ),
        _PRIOR,
    ),
    _learner(
        "adaboost",
        "adaboost:AdaBoost",
        "Adds up simple rules, each chosen to mend the mistakes of those before it.",
        "Schapire and Singer 1999; Escudero, Màrquez and Rigau 2000",
        Option("rounds", 0, "How many rules to learn; 0 is the preset's.", minimum=0, maximum=5000),
        _SMOOTHING,
        _PRIOR,
    ),
)
