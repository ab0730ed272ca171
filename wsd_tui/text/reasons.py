"""Why a word is skipped, in the words that the user sees."""

from wsd_tui.core.assemble import NOT_IN_LEXICON as NOT_IN_LEXICON

FUNCTION_WORD = "function word"
MODAL = "modal verb"
AUXILIARY = "auxiliary verb"
NAME = "name"
NUMBER = "number"
INTERJECTION = "interjection"
ADDRESS = "address"
SYMBOL = "symbol"
FOREIGN = "not English"

OF_TAG = {"modal": MODAL, "auxiliary": AUXILIARY, "number": NUMBER, "interjection": INTERJECTION}
