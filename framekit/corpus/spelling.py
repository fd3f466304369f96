"""The rules of :mod:`framekit.text` for arrays. Only the few strings that need them go through Python."""

from collections.abc import Callable
from functools import cache, partial

import pyarrow as pa
import pyarrow.compute as pc

from framekit import typography
from framekit.text import clean, has_own_letters, lower

_TONOS = dict(zip("αεηιουω", "άέήίόύώ", strict=True))
_WITHOUT_TONOS = str.maketrans("", "", "".join(_TONOS.values()))


def rewrite(values: pa.Array, mask: pa.Array, change: Callable[[str], str]) -> pa.Array:
    """Apply a Python function to the few values that need it."""
    changed = [change(value) for value in values.filter(mask).to_pylist()]
    return pc.replace_with_mask(values, mask, pa.array(changed, pa.string())) if changed else values


def cleaned(words: pa.Array) -> pa.Array:
    """Apply :func:`framekit.text.clean` to words that have no spaces around them."""
    unusual = pc.invert(pc.ascii_is_printable(words))
    if not unusual.true_count:
        return words
    dirty = pc.match_substring_regex(words.filter(unusual), _needs_cleaning())
    return rewrite(words, pc.replace_with_mask(unusual, unusual, dirty), clean)


def lowered(words: pa.Array, language: str | None) -> pa.Array:
    """Apply :func:`framekit.text.lower`."""
    if has_own_letters(language):
        return pa.array([lower(word, language) for word in words.to_pylist()], pa.string())
    # Arrow does not know that a word ends in ς.
    special = pc.match_substring(words, "Σ")
    return pc.if_else(special, rewrite(words, special, partial(lower, language=language)), pc.utf8_lower(words))


def with_tonos(word: str, is_word: Callable[[str], bool]) -> str:
    """Give back its accent to a Greek word that was in capitals, if the dictionary leaves no doubt."""
    if word != word.translate(_WITHOUT_TONOS) or is_word(word):
        return word
    guesses = (word[:at] + _TONOS[letter] + word[at + 1 :] for at, letter in enumerate(word) if letter in _TONOS)
    known = list(filter(is_word, guesses))
    return known[0] if len(known) == 1 else word


@cache
def _needs_cleaning() -> str:
    listed = typography.characters(rf"[{typography.CHANGED}\p{{NFC_QC=N}}\p{{NFC_QC=M}}]")
    return rf"[\pM\pZ\p{{Cc}}{listed}]|{typography.MIXED}"
