"""The marks that other tools put on a word in a list: its class, its language, the number of its sense."""

import re
from typing import NamedTuple

_TAGS = "NOUN PROPN ADJ ADV VERB AUX ADP PRON DET NUM PART INTJ CCONJ SCONJ CONJ SYM PUNCT X"
_TAGS += " S A V PR SPRO APRO ADVPRO ANUM COM UNKN NN NNS NNP NNPS JJ JJR JJS RB VB VBD VBG VBN VBP VBZ IN DT"
_CONVENTIONS = [
    re.compile(pattern)
    for pattern in (
        r"/c/(?P<language>[a-z]{2,3})/(?P<word>[^/]+)(?:/(?P<pos>\w).*)?",  # ConceptNet
        rf"(?P<word>.+)[_|/](?P<pos>{_TAGS.replace(' ', '|')})",  # RusVectōrēs, sense2vec, Google Books
        r"(?P<word>.+)[.#](?P<pos>[nvasr])[.#]\d+",  # WordNet
        r"(?P<word>.+)-(?P<pos>[nvjra])",  # DISSECT, Sketch Engine
        r"(?P<language>[a-z]{2}):(?P<word>\w.*)",  # multilingual vectors
    )
]


class Marked(NamedTuple):
    word: str
    pos: str = ""
    language: str = ""


def unmarked(label: str) -> Marked:
    """Take a label apart. One that has no marks is returned whole.

    >>> unmarked("нож_NOUN"), unmarked("/c/en/fall_off/v").word, unmarked("sharp_knife").word
    (Marked(word='нож', pos='NOUN', language=''), 'fall off', 'sharp_knife')
    """
    for convention in () if label.isalpha() else _CONVENTIONS:
        if found := convention.fullmatch(label):
            parts = found.groupdict("")
            # An underscore also joins a phrase's words, as in sharp-j_knife-n.
            if re.search("-[nvjra]_", parts["word"]):
                return Marked(re.sub("-[nvjra]_", "_", parts["word"]))
            return Marked(**parts | {"word": parts["word"].replace("::", " ").replace("_", " ").strip() or label})
    return Marked(label)
