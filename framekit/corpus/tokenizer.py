"""Raw text to tokens. The text is split at white space, and only its distinct pieces are looked at closely."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from framekit.corpus.spelling import cleaned
from framekit.corpus.tags import SENTENCE_MARK
from framekit.corpus.tokens import Tokens, ranges
from framekit.typography import characters

_CHARACTERS_IN_CACHE = 1 << 18
_LETTERS = r"[\pL\pN][\pL\pN\pM\x{200C}\x{200D}\x{5F3}]*"
#: Signs, patterns and replacements for what is printed with a word and is no part of the sentence.
_DECORATIONS = (
    ("<", r"</?(?:[ibu]|em|strong)>", ""),
    (r"\[\d|[⁰¹²³⁴-⁹†‡]", r"(\pL\pP?)\[\d{1,3}\]|(\pL{3}\pP?)[⁰¹²³⁴-⁹†‡]+", r"\1\2"),
    ("[=~_]", r"^[=~]+(\pL+)[=~]+|(\pL)_(\pL+)_|_(\pL+)_(\pL)", r"\1\2\3\4\5"),
    ("[_*]", r"(^|[^\pL\pN])[_*]+([\pL\pN\pP])|([\pL\pN\pP])[_*]+($|[^\pL\pN])", r"\1\2\3\4"),
    ("[´`]", r"(\pL)[´`](\pL)", r"\1'\2"),
)
_DECORATED = r"[_*<\[=~´`⁰¹²³⁴-⁹†‡]"
# These signs mean that the word goes on, while a hyphen at a line's end may be the word's own.
_BROKEN = {sign: re.compile(rf"{sign}(?<=[^\W\d_]{sign})[ \t]*\n?[ \t]*(?=[^\W\d_])") for sign in "\u00ad¬"}
_WRAPPED = re.compile(r"-(?<=\w-)[ \t]*\n[ \t]*(?=\w)")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_SPACE = re.compile("[ \n]")


class _Pieces(NamedTuple):
    """What stands between spaces, as runs of codes that point at ``entries``."""

    runs: list[NDArray[np.int32]]
    entries: pa.Array


def split_at_spaces(text: str) -> Tokens:
    """Take whatever stands between white space as a token."""
    pieces = _pieces(text)
    return _subdivide(pieces, cleaned(pieces.entries))


def unwrapped(text: str) -> str:
    """Put together the words that line ends divide, and mark the blank lines, which end sentences."""
    for sign, broken in _BROKEN.items():
        if sign in text:
            text = broken.sub("", text)
    for hyphen in "\u2010\u2e17":
        text = text.replace(hyphen, "-")
    return _BLANK_LINE.sub(f" {SENTENCE_MARK} ", _WRAPPED.sub("-", text))


def undecorated(pieces: pa.Array) -> pa.Array:
    """Take marks of emphasis and of footnotes off what stands between spaces: ``_sharp_``, ``knife[1]``."""
    marked = pc.match_substring_regex(pieces, _DECORATED)
    if not marked.true_count:
        return pieces
    bare = pieces.filter(marked)
    for sign, pattern, replacement in _DECORATIONS:
        # Compiling a pattern with all of Unicode's letters takes longer than running it.
        if pc.match_substring_regex(bare, sign).true_count:
            bare = pc.replace_substring_regex(bare, pattern, replacement)
    return pc.replace_with_mask(pieces, marked, bare)


def tokenize(text: str, clitics: Sequence[tuple[str, str]] = ()) -> Tokens:
    """Split text into words, numbers and punctuation. A blank line ends a sentence; a single line break does not.

    ``clitics`` are patterns and replacements that put a space inside words such as *don't*.
    """
    pieces = _pieces(unwrapped(text))
    entries = cleaned(pieces.entries)
    mixed = pc.invert(pc.utf8_is_alpha(entries))
    spaced = pc.replace_substring_regex(undecorated(entries.filter(mixed)), _token(), r"\0 ")
    for pattern, replacement in clitics:
        spaced = pc.replace_substring_regex(spaced, pattern, replacement)
    return _subdivide(pieces, pc.replace_with_mask(entries, mixed, spaced))


@cache
def _token() -> str:
    """Unicode says what may stand inside a word. A stop or colon there is more often a missing space."""
    inner = characters(r"[\p{WB=MidLetter}\p{WB=MidNumLet}--[.:\u2024\ufe00-\uffff]]")
    return rf"\d+(?:[.,]\d+)+|{_LETTERS}(?:[-'\x{{5BE}}{inner}]{_LETTERS})*|\.+|-+|\S"


def _pieces(text: str) -> _Pieces:
    """Cut text after each space and line end. Only the distinct pieces are trimmed."""
    cuts = [0]
    while space := _SPACE.search(text, cuts[-1] + _CHARACTERS_IN_CACHE):
        cuts.append(space.end())
    views = [_cut_at_spaces(text[start:stop]) for start, stop in pairwise([*cuts, len(text)])]
    encoded = pa.chunked_array(views).dictionary_encode().chunks
    return _Pieces([run.indices.to_numpy() for run in encoded], pc.ascii_trim_whitespace(encoded[0].dictionary))


def _cut_at_spaces(text: str) -> pa.Array:
    """Return the pieces as views of the text's bytes."""
    data = np.frombuffer(text.encode(), np.uint8)
    ends = np.flatnonzero((data == ord(" ")) | (data == ord("\n"))) + 1
    bounds = np.concatenate([[0], ends, [len(data)]], dtype=np.int32)
    return pa.StringArray.from_buffers(len(bounds) - 1, pa.py_buffer(bounds), pa.py_buffer(data))


def _subdivide(pieces: _Pieces, spaced: pa.Array) -> Tokens:
    """Replace each piece by the space-separated parts, perhaps none, that ``spaced`` gives for its entry."""
    lists = pc.ascii_split_whitespace(spaced)
    filled = pc.not_equal(lists.flatten(), "")
    parts = Tokens.encode(lists.flatten().filter(filled))
    lengths = np.bincount(pc.list_parent_indices(lists).filter(filled).to_numpy(), minlength=len(spaced))
    starts, lengths = (np.cumsum(lengths) - lengths).astype(np.int32), lengths.astype(np.int32)
    if lengths.max() == 1:
        only_part = np.where(lengths, np.append(parts.codes, 0).take(starts), -1).astype(np.int32)
        runs = [codes[codes >= 0] for codes in map(only_part.take, pieces.runs)]
    else:
        runs = [parts.codes.take(ranges(starts.take(codes), lengths.take(codes))) for codes in pieces.runs]
    return Tokens(np.concatenate(runs), parts.entries)
