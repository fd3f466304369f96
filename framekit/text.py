"""When two spellings are the same word."""

import re
import unicodedata

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
# Only Cyrillic loses its accents: there they mark stress, while in French they spell the word.
_STRESS = re.compile("(?<=[\u0400-\u04ff])[\u0300\u0301]+")


def clean(text: str) -> str:
    """Return text in NFC, with single spaces, and without soft hyphens, other invisible marks or Cyrillic stress.

    >>> clean(" о\u0301стрый\u00a0 нож ")
    'острый нож'
    """
    if not text.isascii():
        text = _STRESS.sub("", unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))
        text = text.replace("ѐ", "е").replace("ѝ", "и").replace("Ѐ", "Е").replace("Ѝ", "И")
    return " ".join(text.split())


def fold(text: str) -> str:
    """Return the key under which spellings are compared: cleaned, in lower case, with ё as е.

    >>> fold("Лёд") == fold("лед")
    True
    """
    return clean(text).lower().replace("ё", "е").replace("’", "'").replace("ʼ", "'")
