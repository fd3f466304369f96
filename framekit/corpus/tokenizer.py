"""Raw text to tokens. The text is split at white space, and only its distinct pieces are looked at closely."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from framekit.corpus.tags import SENTENCE_MARK
from framekit.corpus.tokens import Tokens, look_up, ranges
from framekit.text import clean

_BYTES_IN_CACHE = 1 << 18
_TOKEN = r"[\pL\pN][\pL\pN\pM\x{200C}\x{200D}]*(?:[-'’][\pL\pN][\pL\pN\pM]*)*|\.+|-+|\S"
_NEEDS_CLEANING = r"[\pM\pZ\p{Cf}\x{1C}-\x{1F}\x{85}ѐѝЀЍ]"
_WRAPPED = re.compile(r"-(?<=\w-)[ \t]*\n[ \t]*(?=\w)")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


def split_at_spaces(text: str) -> Tokens:
    """Take whatever stands between white space as a token."""
    pieces = _pieces(text)
    return _subdivide(pieces, _cleaned(pieces.entries))


def tokenize(text: str, clitics: Sequence[tuple[str, str]] = ()) -> Tokens:
    """Split text into words, numbers and punctuation. A blank line ends a sentence; a single line break does not.

    ``clitics`` are patterns and replacements that put a space inside words such as *don't*.
    """
    text = _BLANK_LINE.sub(f" {SENTENCE_MARK} ", _WRAPPED.sub("-", text.replace("\u00ad\n", "")))
    pieces = _pieces(text)
    entries = _cleaned(pieces.entries)
    mixed = pc.invert(pc.utf8_is_alpha(entries))
    spaced = pc.replace_substring_regex(entries.filter(mixed), _TOKEN, r"\0 ")
    for pattern, replacement in clitics:
        spaced = pc.replace_substring_regex(spaced, pattern, replacement)
    return _subdivide(pieces, pc.replace_with_mask(entries, mixed, spaced))


def _pieces(text: str) -> Tokens:
    """Cut text after each space and line end. The pieces are views of it, and only the distinct ones are trimmed."""
    data = np.frombuffer(text.encode(), np.uint8)

    def ends_from(start: int) -> NDArray[np.int32]:
        part = data[start : start + _BYTES_IN_CACHE]
        return np.add(np.flatnonzero((part == ord(" ")) | (part == ord("\n"))), start + 1, dtype=np.int32)

    bounds = np.concatenate([[0], *map(ends_from, range(0, len(data), _BYTES_IN_CACHE)), [len(data)]], dtype=np.int32)
    pieces = Tokens.encode(pa.StringArray.from_buffers(len(bounds) - 1, pa.py_buffer(bounds), pa.py_buffer(data)))
    return Tokens(pieces.codes, pc.ascii_trim_whitespace(pieces.entries))


def _cleaned(entries: pa.Array) -> pa.Array:
    dirty = pc.match_substring_regex(entries, _NEEDS_CLEANING)
    cleaned = [clean(entry) for entry in entries.filter(dirty).to_pylist()]
    return pc.replace_with_mask(entries, dirty, pa.array(cleaned, pa.string()))


def _subdivide(pieces: Tokens, spaced: pa.Array) -> Tokens:
    """Replace each piece by the space-separated parts, perhaps none, that ``spaced`` gives for its entry."""
    lists = pc.ascii_split_whitespace(spaced)
    filled = pc.not_equal(lists.flatten(), "")
    parts = Tokens.encode(lists.flatten().filter(filled))
    lengths = np.bincount(pc.list_parent_indices(lists).filter(filled).to_numpy(), minlength=len(spaced))
    starts, lengths = (np.cumsum(lengths) - lengths).astype(np.int32), lengths.astype(np.int32)
    if lengths.max() == 1:
        codes = look_up(np.where(lengths, np.append(parts.codes, 0).take(starts), -1).astype(np.int32), pieces.codes)
        return Tokens(codes[codes >= 0], parts.entries)
    return Tokens(
        look_up(parts.codes, ranges(look_up(starts, pieces.codes), look_up(lengths, pieces.codes))), parts.entries
    )
