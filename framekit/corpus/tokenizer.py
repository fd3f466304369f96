"""Raw text to tokens. The text is split at white space, and only its distinct pieces are looked at closely."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from framekit.corpus.tags import SENTENCE_MARK
from framekit.corpus.tokens import Tokens, ranges
from framekit.text import clean

_CHARACTERS_IN_CACHE = 1 << 18
_TOKEN = r"[\pL\pN][\pL\pN\pM\x{200C}\x{200D}]*(?:[-'’][\pL\pN][\pL\pN\pM]*)*|\.+|-+|\S"
_NEEDS_CLEANING = r"[\pM\pZ\p{Cf}\x{1C}-\x{1F}\x{85}]"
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


def _cleaned(entries: pa.Array) -> pa.Array:
    unusual = pc.invert(pc.ascii_is_printable(entries))
    dirty = pc.replace_with_mask(unusual, unusual, pc.match_substring_regex(entries.filter(unusual), _NEEDS_CLEANING))
    cleaned = [clean(entry) for entry in entries.filter(dirty).to_pylist()]
    return pc.replace_with_mask(entries, dirty, pa.array(cleaned, pa.string())) if cleaned else entries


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
