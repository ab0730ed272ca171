"""What the methods that read glosses around a target are set up with."""

from collections.abc import Collection

from wsd_tui.algorithms.knowledge.glosses import open_glosses
from wsd_tui.algorithms.knowledge.method import Method
from wsd_tui.algorithms.knowledge.window import Window
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.document import Document, Target, Token

NO_OVERLAP = "no gloss shares a word with the context"
NO_SHARED_GLOSS = "no gloss shares a word with a neighbour's"


class GlossMethod(Method):
    def __init__(
        self,
        resources: Resources,
        *,
        window: int,
        scope: str,
        gloss: Collection[str],
        stemming: bool,
        stop_words: bool,
        prior: bool,
    ) -> None:
        super().__init__(prior)
        self.lexicon = resources.lexicon
        self.window = Window(window, scope)
        self.glosses = open_glosses(self.lexicon, gloss, stemming, stop_words)

    def context(self, document: Document, target: Target) -> dict[str, list[Token]]:
        return self.window.terms(document, target, self.glosses.matching.of_token)
