"""Every reading of every distinct entry of a corpus. A corpus is stored as positions in this table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.corpus.tags import CAPITAL, Tag, tag_set
from framekit.corpus.tokens import ranges
from framekit.strings import Strings

#: One way to understand a form: lemma, tag, features and probability out of context.
#: A reading with an empty lemma takes part in the grammar, but is never counted.
Candidate = tuple[str, Tag, int, float]

_RAREST = 1e-4
_OPENS_SENTENCE = tag_set(Tag.DOCUMENT, Tag.SENTENCE, Tag.STOP, Tag.PUNCT)


class Lexicon(NamedTuple):
    """Entry ``e`` has the readings ``first[e]`` to ``first[e + 1]``, the likeliest first."""

    first: NDArray[np.int32]
    tag: NDArray[np.uint8]
    features: NDArray[np.uint32]
    log_probability: NDArray[np.float32]

    @staticmethod
    def of(entries: Iterable[Sequence[Candidate]]) -> tuple["Lexicon", Strings]:
        """Return the lexicon of entries with these readings, and the readings' lemmas."""
        # One flat list, as the garbage collector would walk a list for each entry over and over.
        flat: list = []
        first = [0]
        for candidates in entries:
            for candidate in candidates:
                flat += candidate
            first.append(len(flat) // 4)
        lemmas, tags, features, probabilities = (flat[field::4] for field in range(4))
        columns = np.array(first, np.int32), np.frombuffer(bytes(tags), np.uint8), np.array(features, np.uint32)
        return Lexicon(*columns, np.log(np.maximum(np.array(probabilities, np.float32), _RAREST))), Strings.of(lemmas)

    @staticmethod
    def concat(parts: Sequence["Lexicon"]) -> "Lexicon":
        firsts, *columns = zip(*parts, strict=True)
        first = np.cumsum(np.concatenate([[0], *map(np.diff, firsts)]), dtype=np.int32)
        return Lexicon(first, *map(np.concatenate, columns))

    @property
    def is_ambiguous(self) -> bool:
        """Whether any entry has several readings. If none has, readings are numbered as their entries are."""
        return len(self.tag) >= len(self.first)

    def select(self, entries: NDArray[np.integer]) -> tuple["Lexicon", NDArray[np.int32]]:
        """Return the lexicon of some entries, and where its readings stand in this one."""
        starts = self.first.take(entries)
        sizes = self.first[1:].take(entries) - starts
        readings = ranges(starts, sizes)
        return self._with(np.append(0, np.cumsum(sizes)).astype(np.int32), readings), readings

    def keep(self, wanted: NDArray[np.bool_]) -> tuple["Lexicon", NDArray[np.intp]]:
        """Return the lexicon of some readings, at least one of each entry, and where they stand in this one."""
        readings = np.flatnonzero(wanted)
        return self._with(np.append(0, np.cumsum(wanted)).astype(np.int32).take(self.first), readings), readings

    def _with(self, first: NDArray[np.int32], readings: NDArray[np.integer]) -> "Lexicon":
        return Lexicon(
            first, self.tag.take(readings), self.features.take(readings), self.log_probability.take(readings)
        )

    def possible(self, tags: Iterable[Tag], *, without: int = 0, floor: float = 0.0) -> NDArray[np.uint32]:
        """Return for each entry the joint features of its readings as one of ``tags``, or 0 if it has none.

        Readings with a feature in ``without``, or less likely than ``floor``, are left out.
        """
        wanted = tag_set(*tags).take(self.tag) & (self.features & without == 0)
        return np.bitwise_or.reduceat(
            self.features * (wanted & (np.exp(self.log_probability) >= floor)), self.first[:-1]
        )


@dataclass(frozen=True)
class Choices:
    """The readings open to the ambiguous tokens of a text. Arrays have an element for each token and reading."""

    lexicon: Lexicon
    codes: NDArray[np.int32]

    @cached_property
    def ambiguous(self) -> NDArray[np.intp]:
        return np.flatnonzero((np.diff(self.lexicon.first) > 1).take(self.codes))

    @cached_property
    def sizes(self) -> NDArray[np.int32]:
        return np.diff(self.lexicon.first).take(self.codes[self.ambiguous])

    @cached_property
    def position(self) -> NDArray[np.intp]:
        return np.repeat(self.ambiguous, self.sizes)

    @cached_property
    def reading(self) -> NDArray[np.int32]:
        return ranges(self.lexicon.first.take(self.codes[self.ambiguous]), self.sizes)

    @cached_property
    def tag(self) -> NDArray[np.uint8]:
        return self.lexicon.tag.take(self.reading)

    @cached_property
    def features(self) -> NDArray[np.uint32]:
        return self.lexicon.features.take(self.reading)

    @cached_property
    def capital(self) -> NDArray[np.bool_]:
        return self.features & CAPITAL != 0

    @cached_property
    def opens_sentence(self) -> NDArray[np.bool_]:
        """Whether a capital here could be due to the word's place alone."""
        return self.beside(-1)(_OPENS_SENTENCE.take(self.lexicon.tag.take(self.lexicon.first[:-1])))

    def beside(self, offset: int) -> Callable[[NDArray], NDArray]:
        """Return a function that reads an array over entries at the tokens ``offset`` places away."""
        neighbours = self.codes.take(self.position + offset, mode="clip").astype(np.intp)
        return lambda by_entry: by_entry.take(neighbours)

    def best(self, bonus: NDArray[np.floating] | float = 0.0) -> NDArray[np.int32]:
        """Return each token's reading with the highest log probability plus ``bonus``; ties go to the first."""
        chosen = self.lexicon.first.take(self.codes)
        score = self.lexicon.log_probability.take(self.reading) + bonus
        starts = np.cumsum(self.sizes) - self.sizes
        top, rank, open_ = score[starts], np.zeros(len(starts), np.int32), np.arange(len(starts))
        for step in range(1, self.sizes.max(initial=0)):
            open_ = open_.compress(self.sizes[open_] > step)
            better = open_.compress(score[starts[open_] + step] > top[open_])
            top[better], rank[better] = score[starts[better] + step], step
        chosen[self.ambiguous] += rank
        return chosen
