"""A corpus's own labels as the lexicon's senses, so that any algorithm can be scored on it."""

import json
from collections import Counter
from pathlib import Path

from msgspec import structs

from wsd_tui.core.errors import FormatError, WsdError
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.limits import RECORD_LIMIT
from wsd_tui.core.terms import fold
from wsd_tui.corpora.files import File, name_of, open_text
from wsd_tui.corpora.passages import Dataset, Instance
from wsd_tui.engine.labels import label_key

BESIDE = "wordnet-senses.json"


class LabelMap:
    """A JSON object from each label, or `word%label`, to the senses that it covers."""

    def __init__(self, file: File, lexicon: Lexicon, encoding: str | None = None) -> None:
        self.source = name_of(file)
        with open_text(file, encoding) as text:
            try:
                given = json.loads(text.read(RECORD_LIMIT))
            except (ValueError, RecursionError) as error:
                cause = f"this is not JSON ({getattr(error, 'msg', 'it is too large')})"
                raise FormatError(self.source, getattr(error, "lineno", None), cause) from None
        if not isinstance(given, dict):
            raise FormatError(self.source, None, 'expected an object: {"label": ["sense key"]}')
        self._keys: dict[str, tuple[str, ...]] = {}
        for label, value in given.items():
            names = value if isinstance(value, list) else [value]
            for name in names:
                if not (isinstance(name, str) and lexicon.sense(name)):
                    cause = f"'{label}' is mapped to '{name}', which is no sense in {lexicon.name}"
                    raise FormatError(self.source, None, cause)
            self._keys[fold(label)] = tuple(names)

    @classmethod
    def beside(cls, dataset: Dataset, lexicon: Lexicon) -> "LabelMap | None":
        data = Path(dataset.source)
        found = data.is_file() and data.with_name(BESIDE).is_file()
        return cls(data.with_name(BESIDE), lexicon) if found else None

    def keys(self, label: str, lemma: str) -> tuple[str, ...]:
        return self._keys.get(label_key(lemma, label)) or self._keys.get(fold(label), ())

    def apply(self, dataset: Dataset) -> tuple[Dataset, dict[str, str]]:
        """The mapped examples, with senses for labels, and each sense's label."""
        labels: dict[str, str] = {}
        unmapped = Counter[str]()

        def mapped(instance: Instance, text: str) -> Instance:
            word = instance.lemma or fold(instance.word or text[slice(*instance.span or (0, 0))])
            found = {key: label for label in instance.labels for key in self.keys(label, word)}
            labels.update(found)
            unmapped.update(() if found else instance.labels[:1])
            return structs.replace(instance, labels=tuple(found))

        passages = []
        for passage in dataset.passages:
            instances = (mapped(instance, passage.text) for instance in passage.instances)
            if kept := tuple(instance for instance in instances if instance.labels):
                passages.append(structs.replace(passage, instances=kept))
        if not passages:
            raise WsdError(f"{self.source} maps none of the labels in {dataset.source}.")
        notes = [f"Labels are read as senses through {self.source}."]
        notes += [
            f"'{label}' is not in the map; examples left out: {n:,}."
            for label, n in unmapped.items()
        ]
        changed = structs.replace(dataset, passages=tuple(passages), lexical_sample=False)
        return structs.replace(changed, notes=(*dataset.notes, *notes)), labels
