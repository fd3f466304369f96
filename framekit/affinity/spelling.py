"""Word lists spell for the learner, with stress marks and vowel points; the texts behind vectors do not."""

import re
import unicodedata

from framekit.text import clean, fold

# Marks in decomposed text that are no part of the orthography. Cyrillic stress is removed for every language.
_SOUTH_SLAVIC = "(?<=[aeiour])[\u0300\u0301\u0302\u0304\u030f\u0311\u0323]+"
_ARABIC = "[\u064b-\u0652\u0670]"
_MARKS = {
    **dict.fromkeys(["sl", "hr", "sr", "bs", "sh"], _SOUTH_SLAVIC),
    **dict.fromkeys(["ar", "fa"], _ARABIC),
    "lt": "[\u0300\u0301\u0303]",
    "ca": "\u0304",
    "la": "[\u0304\u0306]",
    "it": "[\u0300\u0301](?=\\w)",
    "he": "[\u05b0-\u05bd\u05c1\u05c2\u05c7]",
}


def ordinary_spelling(form: str, language: str) -> str:
    """Return a form as running text has it.

    >>> ordinary_spelling("jézero", "sl"), ordinary_spelling("sàbato", "it"), ordinary_spelling("città", "it")
    ('jezero', 'sabato', 'città')
    """
    if language in _MARKS and not form.isascii():
        form = re.sub(_MARKS[language], "", unicodedata.normalize("NFD", form), flags=re.IGNORECASE)
    return clean(form)


def word_key(word: str) -> str:
    """Return the key under which words are compared. Romanian text writes its commas below as cedillas too."""
    return fold(word).replace("ş", "ș").replace("ţ", "ț")
