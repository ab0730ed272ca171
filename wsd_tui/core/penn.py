"""Penn Treebank tags as the Universal Dependencies tags that tokens carry."""

_PENN = {
    "NOUN": "NN NNS",
    "PROPN": "NNP NNPS NP NPS",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD",
    "ADP": "IN RP",
    "DET": "DT PDT WDT",
    "PRON": "PRP PRP$ PP PP$ WP WP$ EX",
    "NUM": "CD",
    "CCONJ": "CC",
    "PART": "TO POS",
    "INTJ": "UH",
    "SYM": "SYM $ #",
    "PUNCT": ". , : `` '' ( ) -LRB- -RRB-",
}
_UNIVERSAL = {penn: tag for tag, group in _PENN.items() for penn in group.split()}


def universal_tag(penn: str) -> str:
    return _UNIVERSAL.get(penn, "X")
