"""CoNLL-U. Columns are cut out of a block's bytes by position, and only their distinct values are parsed."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NoReturn

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from framekit.corpus.readers.blocks import cut_text
from framekit.corpus.readers.entries import bare_if_unannotated
from framekit.corpus.readers.trees import link_of
from framekit.corpus.sources import Source
from framekit.corpus.tags import DOCUMENT_MARK, SENTENCE_MARK
from framekit.corpus.tokens import Block, Link, Tokens, unparsed
from framekit.errors import FramekitError

#: A head's distance must fit ``Tokens.arcs``.
MAX_SENTENCE_WORDS = 32_767

_ID, _FORM, _LEMMA, _UPOS, _XPOS, _FEATS, _HEAD, _DEPREL, _DEPS, _MISC = range(10)
_COLUMNS = 10
_ABSENT, _INVALID = -1, -2
_STRAY_SPACE = re.compile(r"^[^\S\n]+|(?<=\S)[^\S\n]+$", re.MULTILINE)
_NOT_A_WORD = re.compile(r"\d+[-.]\d+")

Indices = NDArray[np.integer]


def read_conllu(source: Source, tokenize: Callable[[str], Tokens]) -> Iterator[Block]:
    """Read syntactic words and their trees. Multiword tokens and empty nodes are passed over."""
    for text, line in cut_text(source, ("\n\n", "\n \n", "\n\t\n")):
        yield Block(text, partial(_parse, source=source, first_line=line))


class _Lines:
    """Where the lines and the fields of a text begin."""

    def __init__(self, text: str) -> None:
        self.data = np.frombuffer(text.encode(), np.uint8)
        separators = np.flatnonzero(self.data <= ord("\n"))
        kinds = self.data.take(separators)
        if kinds.min() < ord("\t"):
            separators, kinds = separators[kinds >= ord("\t")], kinds[kinds >= ord("\t")]
        self.field_starts = np.zeros(len(separators) + 1, np.int32)
        np.add(separators, 1, out=self.field_starts[1:], casting="unsafe")
        bounds = np.append(0, np.flatnonzero(kinds == ord("\n")) + 1)
        self.first_field = bounds[:-1]
        initials = self.data.take(self.field_starts.take(self.first_field))
        self.comments = np.flatnonzero(initials == ord("#"))
        self.rows = np.flatnonzero((initials != ord("#")) & (initials != ord("\n")))
        self.ragged = self.rows[np.diff(bounds).take(self.rows) != _COLUMNS]
        self.indented = bool((initials == ord(" ")).any())

    def _spans(self, lines: Indices, first: int, last: int) -> pa.Array:
        """Return columns ``first`` to ``last`` of each line, and a null for what lies between. No text is copied."""
        fields = self.first_field.take(lines)
        offsets = np.zeros(2 * len(lines) + 1, np.int32)
        offsets[:-1:2] = self.field_starts.take(fields + first)
        offsets[1::2] = self.field_starts.take(fields + last + 1) - 1
        offsets[-1] = len(self.data)
        alternate = np.full(len(lines) // 4 + 1, 0b01010101, np.uint8)
        buffers = [pa.py_buffer(array) for array in (alternate, offsets, self.data)]
        return pa.Array.from_buffers(pa.string(), 2 * len(lines), buffers)

    def columns(self, lines: Indices, first: int, last: int) -> pa.Array:
        return self._spans(lines, first, last).take(np.arange(0, 2 * len(lines), 2))

    def encode(self, lines: Indices, first: int, last: int) -> tuple[NDArray[np.int32], pa.Array]:
        encoded = self._spans(lines, first, last).dictionary_encode()
        codes = np.frombuffer(encoded.indices.buffers()[1], np.int32, 2 * len(lines))
        return codes[::2], encoded.dictionary

    def convert(self, lines: Indices, column: int, meaning: Callable[[str], int]) -> NDArray[np.int32]:
        codes, values = self.encode(lines, column, column)
        return np.array([meaning(value) for value in values.to_pylist()], np.int32).take(codes)


def _parse(text: str, source: Source, first_line: int) -> Tokens:
    text = text.replace("\ufeff", "") + ("" if text.endswith("\n") else "\n")
    lines = _Lines(text)
    if len(lines.ragged) or lines.indented:
        lines = _Lines(_STRAY_SPACE.sub("", text))

    def refuse(faulty: Indices, cause: str) -> None:
        if len(faulty):
            _explain(text.split("\n")[faulty[0]], cause, source, first_line + int(faulty[0]))

    refuse(lines.ragged, "A word's line needs 10 columns, with tabs between them.")
    ids = lines.convert(lines.rows, _ID, _word_id)
    words, ids = lines.rows[ids != _ABSENT], ids[ids != _ABSENT]
    # Numbering, not blank lines, divides sentences, as files are often joined without one.
    opens = ids == 1
    refuse(words[~opens & (np.diff(ids, prepend=0) != 1)], "A sentence's words must be numbered 1, 2, 3 and so on.")
    refuse(words[ids > MAX_SENTENCE_WORDS], f"A sentence may have {MAX_SENTENCE_WORDS:,} words at most.")
    starts, sentence = np.flatnonzero(opens), np.cumsum(opens, dtype=np.int32) - 1
    heads = lines.convert(words, _HEAD, _head)
    outside = (heads == _INVALID) | (heads > np.diff(starts, append=len(ids)).take(sentence))
    refuse(words[outside], "The head must be 0, _ or the number of a word in the same sentence.")
    links = lines.convert(words, _DEPREL, link_of)
    treeless = np.zeros(len(starts), bool)
    treeless[sentence[(heads == _ABSENT) | (links == Link.UNPARSED)]] = True

    # A break stands before each sentence and after the last.
    places = np.arange(1, len(words) + 1) + sentence
    word_codes, entries = _entries(lines, words)
    codes = np.full(len(words) + len(starts) + 1, len(entries), np.int32)
    codes[places] = word_codes
    comments = lines.columns(lines.comments, 0, 0)
    new_documents = lines.comments[pc.match_substring_regex(comments, r"^# *newdoc\b").to_numpy(zero_copy_only=False)]
    codes[np.append(places[starts] - 1, len(codes) - 1)[np.searchsorted(words[starts], new_documents)]] += 1
    arcs = unparsed(len(codes))
    arcs["head"][places] = (heads - ids) * (heads > 0)
    arcs["link"][places] = np.where(treeless.take(sentence), Link.UNPARSED, links)
    marks = pa.array([SENTENCE_MARK, DOCUMENT_MARK])
    return Tokens(codes, pa.concat_arrays([entries, marks]), None if treeless.all() else arcs)


def _entries(lines: _Lines, words: Indices) -> tuple[NDArray[np.int32], pa.Array]:
    codes, _ = lines.encode(words, _FORM, _FEATS)
    # Codes count up in order of first appearance.
    firsts = words[np.diff(np.maximum.accumulate(codes), prepend=-1) > 0]
    entries = pc.binary_join_element_wise(
        lines.columns(firsts, _FORM, _UPOS), lines.columns(firsts, _FEATS, _FEATS), "\t"
    )
    return codes, bare_if_unannotated(entries)


def _number(value: str) -> int:
    return int(value) if value.isdecimal() and len(value) < 10 else _INVALID


def _word_id(value: str) -> int:
    return _ABSENT if _NOT_A_WORD.fullmatch(value.strip()) else _number(value.strip())


def _head(value: str) -> int:
    return _ABSENT if value.strip() in ("_", "") else _number(value.strip())


def _explain(line: str, cause: str, source: Source, number: int) -> NoReturn:
    from conllu.exceptions import ParseException
    from conllu.parser import DEFAULT_FIELDS, parse_line

    try:
        parse_line(line[:1000], DEFAULT_FIELDS)
    except ParseException as error:
        cause += f" {str(error).rstrip('.')}."
    raise FramekitError(f"Not valid CoNLL-U. {cause} Mend the line: {line[:100]!r}", path=source, line=number)
