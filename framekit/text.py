"""When two spellings are the same word."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
# Only Cyrillic loses its accents: there they mark stress, while in French they spell the word.
_STRESS = re.compile("(?<=[\u0400-\u04ff])[\u0300\u0301]+")
# A Chinese or Japanese keyboard types Latin letters and digits in wide forms.
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}


def tidy(text: str) -> str:
    """Return text as it was spelt: in NFC, with single spaces, and without soft hyphens or other invisible marks.

    >>> tidy(" за\u0301мок\u00a0 ") == "за\u0301мок"
    True
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def clean(text: str) -> str:
    """Return text as a corpus or a dictionary is asked about it: tidy, and without Cyrillic stress.

    The letters ѐ and ѝ stay, as they tell words apart in Macedonian and Bulgarian.

    >>> clean(" о\u0301стрый\u00a0 нож ")
    'острый нож'
    """
    text = tidy(text)
    if not text.isascii():
        text = _STRESS.sub("", text)
    return text


def without_graves(word: str) -> str:
    """Return a word in lower case as Russian spells it, where ѐ and ѝ are letters under stress."""
    return word.replace("ѐ", "е").replace("ѝ", "и")


def fold(text: str) -> str:
    """Return the key under which spellings are compared: cleaned, in lower case, with ё and ѐ as е, and ѝ as и.

    >>> fold("Лёд") == fold("лед")
    True
    """
    return without_graves(clean(text).lower()).replace("ё", "е").replace("’", "'").replace("ʼ", "'")


def name_key(name: str) -> str:
    """Return the key under which names of contexts and frames are compared.

    >>> name_key("Sharp_knife.") == name_key("ｓｈａｒｐ knife")
    True
    """
    key = fold((name if name.isascii() else name.translate(_NARROW)).replace("_", " "))
    return key.removesuffix(".") or key


def commonest(values: Iterable[str]) -> str:
    """Return the most frequent value that is not empty; the first of equals."""
    return next((value for value, _ in Counter(filter(None, values)).most_common(1)), "")
