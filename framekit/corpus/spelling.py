"""The rules of :mod:`framekit.text` for arrays. Only the few strings that need them go through Python."""

from collections.abc import Callable
from functools import partial

from framekit import typography
from framekit.strings import Indices, Mask, Strings, lines_having
from framekit.text import clean, lower

_UNCLEAN = rf"[\pM\pZ\p{{Cc}}{typography.CHANGED}\p{{NFC_QC=N}}\p{{NFC_QC=M}}]"
_TONOS = dict(zip("αεηιουω", "άέήίόύώ", strict=True))
_WITHOUT_TONOS = str.maketrans("", "", "".join(_TONOS.values()))


def rewrite(words: Strings, mask: Mask, change: Callable[[str], str]) -> Strings:
    """Apply a Python function to the few words that need it."""
    return words.replaced(mask, Strings.of(map(change, words.take(mask))))


def unusual(lines: Indices, also: str = "") -> Mask:
    """Mark the lines that cleaning might change, and those with a character of the class ``also``.

    They are given as code points, or as UTF-16.
    """
    classes = rf"[{_UNCLEAN}\p{{Cs}}{also}]", f"[{typography.LATIN}]", f"[{typography.OTHER}]"
    unclean, latin, other = lines_having(lines, classes)
    return unclean | latin & other


def cleaned(words: Strings) -> Strings:
    """Apply :func:`framekit.text.clean`."""
    return rewrite(words, unusual(words.points()), clean)


def lowered(words: Strings, language: str | None = None) -> Strings:
    """Apply :func:`framekit.text.lower`."""
    return words.rewritten(partial(lower, language=language))


def with_tonos(word: str, is_word: Callable[[str], bool]) -> str:
    """Give back its accent to a Greek word that was in capitals, if the dictionary leaves no doubt."""
    if word != word.translate(_WITHOUT_TONOS) or is_word(word):
        return word
    guesses = (word[:at] + _TONOS[letter] + word[at + 1 :] for at, letter in enumerate(word) if letter in _TONOS)
    known = list(filter(is_word, guesses))
    return known[0] if len(known) == 1 else word
