"""Shows a sense's words in other languages, from the Open Multilingual Wordnet."""

import os
import re
from collections.abc import Iterator
from functools import partial

from wsd_translate.omw import LANGUAGES, compile_language, language_code
from wsd_tui.plugin_api import Annotator, Lexicon, Sense, Strings, hookimpl

WSD_API = 1
VARIABLE = "WSD_TRANSLATE"
_WORDNET_KEY = re.compile(r".+%[1-5]:\d\d:\d\d:")


def chosen_languages() -> list[str]:
    """Those that the user names, or else the system's language, or else Spanish."""
    if named := re.findall(r"[^\s,+]+", os.environ.get(VARIABLE, "")):
        return list(dict.fromkeys(map(language_code, named)))
    system = (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).partition("_")[0]
    return [next((code for code, (short, _) in LANGUAGES.items() if short == system), "spa")]


@hookimpl
def register_annotators() -> Iterator[Annotator]:
    languages = chosen_languages()

    def translate(sense: Sense, lexicon: Lexicon) -> Iterator[str]:
        # Another wordnet may have given a word a new key, and left its synonyms theirs.
        synonyms = (sense, *lexicon.concept_senses(sense.concept))
        keys = [each.key for each in synonyms if _WORDNET_KEY.match(each.key)]
        for code in languages if keys else ():
            tables = lexicon.cached(f"omw-{code}-1", partial(compile_language, code))
            rows = map(Strings(tables, "key").find, keys)
            if (row := next((row for row in rows if row is not None), None)) is not None:
                yield f"{LANGUAGES[code][1]}: {Strings(tables, 'words')[row]}"

    names = ", ".join(LANGUAGES[code][1] for code in languages)
    yield Annotator(
        name="translate",
        description=f"A sense's words in {names}. {VARIABLE} sets the languages.",
        annotate=translate,
    )
