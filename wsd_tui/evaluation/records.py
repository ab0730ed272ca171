"""What an evaluation is asked, and what it finds. A Row is also its JSON form."""

from msgspec import Struct

from wsd_tui.core.lexicon import Pos
from wsd_tui.corpora.files import File

VERDICT, BASELINE, MEAN = "verdict", "first-sense", "mean"


class Plan(Struct, frozen=True, kw_only=True):
    """How to test. Each field is an option of `wsd eval`."""

    gold: File | None = None  # the key file, if it is not beside the data
    answers: tuple[File, ...] = ()  # ready answer files to score
    folds: int | None = None  # 0 for none; by default 10 for lexical samples and SemCor
    seed: int = 0
    raw: bool = False  # ignore the corpus's tokens, lemmas and parts of speech
    label_map: File | None = None
    words: tuple[str, ...] = ()  # test only these lemmas
    pos: Pos | None = None
    limit: int | None = None  # test only a sample of this many targets
    curve: bool = False
    sizes: tuple[int, ...] = ()  # the curve's numbers of training texts
    mistakes: int = 0  # how many to list for each algorithm
    encoding: str | None = None


class Scores(Struct, frozen=True, omit_defaults=True):
    """Percentages, from 0 to 100."""

    targets: int
    precision: float
    recall: float
    f1: float
    coverage: float
    sd: float | None = None  # of F1, over the folds


class Folds(Struct, frozen=True):
    f1: tuple[float, ...]
    mean: float
    sd: float


class PairedTest(Struct, frozen=True):
    """Student's paired t-test on the folds' F1, two-sided."""

    against: str
    difference: float
    t: float | None  # None if the difference is the same in every fold
    p: float


class Confusion(Struct, frozen=True):
    word: str
    labels: tuple[str, ...]
    counts: tuple[tuple[int, ...], ...]  # a row for each right label, a column for each answer


class Mistake(Struct, frozen=True):
    id: str
    text: str  # with the word marked, as `wsd explain` takes it
    expected: tuple[str, ...]
    answer: str | None
    status: str


class Point(Struct, frozen=True):
    examples: int  # in training, on average over the folds
    f1: float


class Row(Struct, frozen=True, kw_only=True):
    """One algorithm on one data set. Where it finds nothing, the first sense answers for it."""

    algorithm: str
    dataset: str
    f1: float
    precision: float
    recall: float
    coverage: float
    targets: int
    spec: str  # the algorithm with its options
    from_file: bool = False  # ready answers were scored, and `spec` is their file
    baseline: float
    interval: tuple[float, float]  # F1's 95% bootstrap interval
    without_fallback: Scores
    fallbacks: int
    abstentions: int
    errors: int  # targets on which an algorithm failed; the first sense does not answer these
    error_messages: dict[str, int]
    by_pos: dict[str, Scores] = {}
    by_source: dict[str, Scores] = {}
    calibration_error: float | None = None  # from 0 to 1
    right_lemma: float | None = None  # with its part of speech, from raw text
    folds: Folds | None = None
    tests: tuple[PairedTest, ...] = ()
    confusion: tuple[Confusion, ...] = ()
    curve: tuple[Point, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    notes: tuple[str, ...] = ()  # on the data set, then on this algorithm


class Report(Struct, frozen=True):
    """Every algorithm on one data set, or their means over several."""

    dataset: str
    method: str  # how it was tested, in a few words
    rows: tuple[Row, ...]
    baseline: Row
    seconds: dict[str, float]  # of processor time, by spec, loading and training included

    def row(self, spec: str) -> Row:
        """The row of an algorithm, by its `algorithm` or its `spec`."""
        rows = (*self.rows, self.baseline)
        return {row.algorithm: row for row in rows}.get(spec) or {r.spec: r for r in rows}[spec]
