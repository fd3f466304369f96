"""Raw text to tokens. The text is split at white space, and only its distinct pieces are looked at closely."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from framekit.corpus.pieces import Units, as_strings, condensed, pieces_of
from framekit.corpus.spelling import cleaned, unusual
from framekit.corpus.tags import SENTENCE_MARK
from framekit.corpus.tokens import Tokens, ranges
from framekit.strings import Indices, Mask, Strings, class_bits
from framekit.typography import CHANGED, compiled

_AFTER_LETTER = r"\pM\u200c\u200d\u05f3"
_LETTERS = rf"[\pL\pN][\pL\pN{_AFTER_LETTER}]*+"
# Unicode says what may stand inside a word. A stop or colon there is more often a missing space.
_INNER = r"[[\-'\u05be\p{WB=MidLetter}\p{WB=MidNumLet}]--[.:\u2024\ufe00-\uffff]]"
_TOKEN = rf"[0-9]++(?:[.,][0-9]++)++|{_LETTERS}(?:{_INNER}{_LETTERS})*+|\.+|-+|[^ ]"
#: Signs, patterns and replacements for what is printed with a word and is no part of the sentence.
_DECORATIONS = (
    ({*"<"}, r"</?(?:[ibu]|em|strong)>", ""),
    ({*"[⁰¹²³⁴⁵⁶⁷⁸⁹†‡"}, r"(\pL\pP?)\[[0-9]{1,3}\]|(\pL{3}\pP?)[⁰¹²³⁴-⁹†‡]+", r"\1\2"),
    ({*"=~_"}, r"^[=~]++(\pL++)[=~]+|(\pL)_(\pL++)_|_(\pL++)_(\pL)", r"\1\2\3\4\5"),
    ({*"_*"}, r"(^|[^\pL\pN])[_*]+([\pL\pN\pP])|([\pL\pN\pP])[_*]+($|[^\pL\pN])", r"\1\2\3\4"),
    ({*"´`"}, r"(\pL)[´`](\pL)", r"\1'\2"),
)
_SIGNS = re.escape("".join(sorted(set().union(*(signs for signs, _, _ in _DECORATIONS)))))
_DECORATED = re.compile(rf"(?<!\S)[^\s{_SIGNS}]*+[{_SIGNS}]\S*")
#: What words are made of; punctuation that no pattern ties to its neighbours; and what may be inside a word.
_KINDS = (rf"[[\pL\pM]--{CHANGED}]", rf"[\pP--[{_SIGNS}{CHANGED}{_AFTER_LETTER}]]", _INNER)
_IN_WORD, _LOOSE, _JOINING = 2, 4, 8
# These signs mean that the word goes on, while a hyphen at a line's end may be the word's own.
_BROKEN = {sign: re.compile(rf"{sign}(?<=[^\W\d_]{sign})[ \t]*+\n?[ \t]*+(?=[^\W\d_])") for sign in "\u00ad¬"}
_WRAPPED = re.compile(r"-(?<=\w-)[ \t]*\n[ \t]*(?=\w)")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def split_at_spaces(text: str) -> Tokens:
    """Take whatever stands between white space as a token."""
    codes, lines = pieces_of(text)
    words, odd = as_strings(lines), unusual(lines)
    tokens, bounds, entries = _tokens(words, odd, cleaned(words.take(odd)))
    return Tokens(_groups(tokens, bounds, codes), entries)


def tokenize(text: str, clitics: Sequence[tuple[str, str]] = ()) -> Tokens:
    """Split text into words, numbers and punctuation. A blank line ends a sentence; a single line break does not.

    ``clitics`` are patterns and replacements that put a space inside words such as *don't*.
    """
    codes, pieces = pieces_of(unwrapped(text))
    starts, ends, firsts = _parts(pieces)
    parts, lines = condensed(pieces, starts, ends)
    words, odd = as_strings(lines), unusual(lines, also=r"\PL")
    spaced = cleaned(words.take(odd)).rewritten(lambda lines: _spaced(lines, clitics))
    tokens, bounds, entries = _tokens(words, odd, spaced)
    of_pieces = np.append(0, np.cumsum(np.diff(bounds).take(parts))).take(firsts)
    return Tokens(_groups(_groups(tokens, bounds, parts), of_pieces, codes), entries)


def unwrapped(text: str) -> str:
    """Put together the words that line ends divide, and mark the blank lines, which end sentences."""
    for sign, broken in _BROKEN.items():
        if sign in text:
            text = broken.sub("", text)
    for hyphen in "\u2010\u2e17":
        text = text.replace(hyphen, "-")
    return _BLANK_LINE.sub(f" {SENTENCE_MARK} ", _WRAPPED.sub("-", text))


def undecorated(text: str) -> str:
    """Take marks of emphasis and of footnotes off what stands between spaces: ``_sharp_``, ``knife[1]``."""
    return _DECORATED.sub(_bare, text)


def _bare(found: re.Match[str]) -> str:
    piece = found[0]
    for signs, pattern, replacement in _DECORATIONS:
        if not signs.isdisjoint(piece):
            piece = compiled(pattern).sub(replacement, piece)
    return piece


def _spaced(lines: str, clitics: Sequence[tuple[str, str]]) -> str:
    """Put spaces around the tokens of each line."""
    lines = " " + " ".join(compiled(_TOKEN).findall(undecorated(lines)))
    for pattern, replacement in clitics:
        lines = compiled(pattern).sub(replacement, lines)
    return lines


def _parts(pieces: Units) -> tuple[Indices, Indices, Indices]:
    """Cut words from the plain punctuation around them, which spares most pieces the patterns.

    Return where the parts start and end, and which of them is the first of each piece, or follows the last.
    """
    kinds, is_end = class_bits(pieces, _KINDS), pieces == ord("\n")
    is_sign = (kinds & _IN_WORD == 0) & ~is_end
    runs = np.flatnonzero(np.diff(is_sign, prepend=False)).reshape(-1, 2)
    loose = (runs[:, 1] - runs[:, 0] > 1) | (kinds.take(runs[:, 0]) & _JOINING == 0)
    loose[np.searchsorted(runs[:, 1], np.flatnonzero(is_sign & (kinds & _LOOSE == 0)), "right")] = False
    is_start = np.roll(is_end, 1)
    is_start[runs[loose].ravel()] = True
    cuts = np.flatnonzero(is_start | is_end)
    at_end = is_end.take(cuts)
    parts, last = np.flatnonzero(~at_end), np.flatnonzero(at_end)
    return cuts.take(parts), cuts.take(parts + 1), np.append(0, last - np.arange(len(last)))


def _tokens(words: Strings, odd: Mask, spaced: Strings) -> tuple[NDArray[np.int32], Indices, Strings]:
    """Return the words' tokens, where each word's start, and their entries. The ``odd`` words are as in ``spaced``."""
    parts, bounds = spaced.split(" ")
    filled = parts.sizes > 0
    bounds = np.append(0, np.cumsum(filled)).take(bounds)
    starts, lengths = np.arange(len(words)), (words.sizes > 0).astype(np.int32)
    starts[odd], lengths[odd] = len(words) + bounds[:-1], np.diff(bounds)
    tokens, entries = Strings.concat([words, parts.take(filled)]).take(ranges(starts, lengths)).encode()
    return tokens, np.append(0, np.cumsum(lengths)), entries


def _groups(tokens: NDArray[np.int32], bounds: Indices, chosen: Indices) -> NDArray[np.int32]:
    """Return ``tokens[bounds[i] : bounds[i + 1]]`` for each chosen ``i``, end to end. Arrow copies them as bytes."""
    return Strings((bounds * tokens.itemsize).astype(np.int32), tokens.view(np.uint8)).take(chosen).data.view(np.int32)
