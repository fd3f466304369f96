"""A model's table of clauses: for each verb, the nouns that it had together, each in its slot."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from framekit.corpus.languages import Grammar
from framekit.corpus.participants import PLURAL
from framekit.corpus.tokens import ranges
from framekit.model import store
from framekit.space.labels import PackedLabels

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_LEXEMES_KEPT = 64


class Slot(NamedTuple):
    """A role, with an oblique's preposition and case."""

    role: str
    preposition: str
    case: str


class Rows(NamedTuple):
    """Participants. Those of one clause stand together, and have its number and how often it occurs."""

    verb: NDArray[np.integer]
    slot: NDArray[np.integer]
    noun: NDArray[np.integer]
    clause: NDArray[np.integer]
    times: NDArray[np.integer]
    #: Where each stands in the table.
    number: NDArray[np.integer]

    def where(self, kept: NDArray) -> Rows:
        return Rows(*(column[kept] for column in self))

    def clauses_with(self, kept: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Return all the rows of the clauses that have one of these."""
        has = np.zeros(self.clause.max(initial=0) + 1, bool)
        has[self.clause[kept]] = True
        return has.take(self.clause)

    def count_clauses(self, kept: NDArray) -> int:
        """Return how often the clauses of these rows occur."""
        clauses, times = self.clause[kept], self.times[kept]
        return int(times[:1].sum() + times[1:][clauses[1:] != clauses[:-1]].sum())


@dataclass(frozen=True)
class ClauseTable:
    """A full model has a row for each participant in the corpus; a starter has each distinct clause once."""

    arrays: store.Arrays | dict[str, NDArray]
    language: Grammar
    vocabulary_size: int
    _matches: dict[tuple[str, str], NDArray[np.bool_]] = field(default_factory=dict, repr=False)
    _recent: dict[tuple[tuple[int, str], ...], Rows] = field(default_factory=dict, repr=False)

    @cached_property
    def slots(self) -> list[Slot]:
        return [Slot(*name.split("\t")) for name in store.unpack_words(self.arrays["slots"]) if name]

    @cached_property
    def markers(self) -> list[str]:
        """Each slot's marker, as a person is shown it."""
        shows_case = self.language.syntax.shows_case
        return ["+".join(filter(None, (own, case * (shows_case or not own)))) for _, own, case in self.slots]

    @cached_property
    def totals(self) -> store.Sparse:
        """How often each slot (row) has each noun (column), with any verb."""
        assert isinstance(self.arrays, store.Arrays)
        return self.arrays.sparse("totals", (len(self.slots), self.vocabulary_size))

    @cached_property
    def plural_shares(self) -> NDArray[np.float64]:
        """For each word, the share of its uses that are in slots where it is mostly plural."""
        totals, size = self.totals, self.totals.shape[1]
        plural = np.bincount(totals.indices, totals.data * (self.shapes & PLURAL != 0), size)
        return plural / np.maximum(np.bincount(totals.indices, totals.data, size), 1)

    @cached_property
    def shapes(self) -> NDArray[np.uint8]:
        """For each cell of ``totals``, whether the noun is mostly plural there, and mostly bare."""
        return self.arrays["totals.shapes"]

    @cached_property
    def numbers(self) -> NDArray[np.integer]:
        """Rows of verbs, slots and nouns, where the noun has the other number than ``shapes`` gives: *blows rain*."""
        return self.arrays["numbers"] if "numbers" in self.arrays else np.zeros((3, 0), np.int32)

    @cached_property
    def forms(self) -> PackedLabels:
        return PackedLabels(self.arrays["forms"])

    @cached_property
    def genders(self) -> NDArray[np.uint8]:
        return self.arrays["genders"]

    @cached_property
    def columns(self) -> dict[str, NDArray]:
        packed = "clauses.opens" in self.arrays
        names = ("starts", "slot", "noun", *(("opens", "times", "parted") if packed else ("place", "reach")))
        columns = {name: self.arrays[f"clauses.{name}"] for name in names}
        if packed:
            # The low bytes of the nouns come first, and lone nouns are given as gaps: both compress better.
            noun, alone = np.ascontiguousarray(columns["noun"].T).view("<u2")[:, 0], are_alone(columns["opens"])
            noun[alone] = np.cumsum(noun[alone], dtype=np.uint16)
            columns["noun"] = noun
        return columns

    def rows(self, verbs: Sequence[int] | NDArray[np.integer]) -> Rows:
        columns, own = self.columns, np.asarray(verbs, np.intp)
        sizes = columns["starts"][own + 1] - columns["starts"][own]
        at = ranges(columns["starts"][own], sizes)
        if "place" in columns:
            opens, times = np.diff(columns["place"][at], prepend=-1) != 0, np.ones(len(at), np.int64)
        else:
            opens, times = columns["opens"][at], columns["times"][at].astype(np.int64)
        slot, noun = (columns[name][at].astype(np.int32) for name in ("slot", "noun"))
        return Rows(np.repeat(own, sizes), slot, noun, np.cumsum(opens) - 1, times, at)

    def rows_of(self, *uses: tuple[int, str]) -> Rows:
        """Return the rows of some verbs. A verb that comes with a preposition has only its clauses with that."""
        if (rows := self._recent.get(uses)) is None:
            rows = self.rows(sorted({word for word, _ in uses}))
            kept = np.isin(rows.verb, [word for word, preposition in uses if not preposition])
            for word, preposition in uses:
                if preposition:
                    slots = np.array([f"{slot.preposition} ".startswith(f"{preposition} ") for slot in self.slots])
                    kept |= rows.clauses_with((rows.verb == word) & slots[rows.slot])
            if len(self._recent) >= _LEXEMES_KEPT:
                self._recent.clear()
            self._recent[uses] = rows = rows.where(kept)
        return rows

    def prepositions_of(self, verb: int) -> set[str]:
        """Return the prepositions that a verb has, and the first words of the longer ones."""
        own = {self.slots[slot].preposition for slot in np.flatnonzero(np.bincount(self.rows_of((verb, "")).slot))}
        return own | {preposition.partition(" ")[0] for preposition in own}

    def is_whole(self, verbs: Sequence[int]) -> bool:
        """Whether these verbs have all their clauses. A starter parts the rarest clauses of the commonest verbs."""
        return "parted" not in self.columns or not self.columns["parted"][list(verbs)].any()

    def pairs(self, role: str) -> csr_array:
        """Return how often each verb (row) has each noun (column) in a role."""
        rows = self.rows(np.arange(self.vocabulary_size))
        own = self.matching(role)[rows.slot]
        return scipy.sparse.coo_array(
            (rows.times[own], (rows.verb[own], rows.noun[own])), shape=(self.vocabulary_size,) * 2
        ).tocsr()

    def matching(self, role: str, marker: str = "") -> NDArray[np.bool_]:
        """Return which slots a role and a marker mean. What they leave unsaid may be anything: ``в`` is ``в+Acc``."""
        if (role, marker) not in self._matches:
            self._matches[role, marker] = self._match(role, marker)
        return self._matches[role, marker]

    def _match(self, role: str, marker: str) -> NDArray[np.bool_]:
        preposition, _, case = (part.strip() for part in marker.partition("+"))
        if not case and preposition.title() in {slot.case for slot in self.slots} - {""}:
            # German "ins" is a preposition, and Russian "Ins" a case.
            preposition, case = "", preposition
        preposition = self.language.syntax.preposition(preposition.lower())
        role = role or ("oblique" if marker else "subject")
        return np.array(
            [
                slot.role == role
                and (not marker or slot.preposition == preposition)
                and case.title() in ("", slot.case)
                for slot in self.slots
            ],
            bool,
        )


def are_alone(opens: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return which rows are the only ones of their clauses."""
    return opens & np.append(opens[1:], True)
