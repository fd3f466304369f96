"""Implications between frames: the canonical basis (Guigues and Duquenne 1986), and tendencies with exceptions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import and_, or_
from typing import Any

from framekit.core.bits import members
from framekit.core.context import DIRECT, FIGURATIVE
from framekit.core.lexeme import Lexeme
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.table.sheets import write_rows
from framekit.text import counted
from framekit.typology.lattice import Lattice

MAX_STEPS = 1_000_000


@dataclass(frozen=True)
class Implication:
    """A lexeme that covers the ``premise`` covers the ``conclusion``.

    ``support`` lexemes of ``languages`` languages bear it out, the ``exceptions`` state a no, and for the ``open``
    ones the answer is unknown. With no support, no lexeme is known to cover the whole premise.
    """

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]
    support: int
    languages: int
    exceptions: tuple[Lexeme, ...] = ()
    open: tuple[Lexeme, ...] = ()
    in_basis: bool = True
    #: How many families those languages are of, if the table names families.
    families: int | None = None

    def __str__(self) -> str:
        if not self.support:
            together = " together" if self.premise[1:] else ""
            return f"No word is known to cover {_listed(self.premise)}{together}."
        subject = f"A word for {_listed(self.premise)}" if self.premise else "Every word"
        verb = "usually covers" if self.exceptions else "also covers" if self.premise else "covers"
        facts = [f"{counted(self.support, 'lexeme')} of {spread(self.languages, self.families)}"]
        facts += [f"except {', '.join(map(str, self.exceptions[:5]))}{'…' * bool(self.exceptions[5:])}"] * bool(
            self.exceptions
        )
        facts += [f"unknown for {len(self.open)}"] * bool(self.open)
        return f"{subject} {verb} {_listed(self.conclusion)} ({'; '.join(facts)})."

    def summary(self) -> dict[str, Any]:
        names = {"exceptions": list(map(str, self.exceptions)), "open": list(map(str, self.open))}
        return vars(self) | names | {"text": str(self)}


@dataclass(frozen=True)
class Implications:
    """The best supported first. A basis that is not ``complete`` stops at its shorter premises."""

    basis: list[Implication]
    tendencies: list[Implication]
    complete: bool

    def strongest(self, count: int) -> list[Implication]:
        return sorted((one for one in self.basis + self.tendencies if one.support), key=_strength)[:count]

    def summary(self, *, most: int = 100) -> dict[str, Any]:
        """Return the size of the basis, if it is complete, and the best supported implications, ready for JSON."""
        return {
            "basis": len(self.basis) if self.complete else None,
            "implications": [one.summary() for one in self.strongest(most)],
        }


def find_implications(lattice: Lattice, *, confidence: float = 0.8, max_steps: int = MAX_STEPS) -> Implications:
    """Return the canonical basis of the yes cells, and the tendencies that it misses.

    A tendency leads from one frame to another. It holds for two lexemes or more, and for at least the share
    ``confidence`` of those that have an answer: only a stated no counts against it.
    """
    if not 0 < confidence <= 1:
        raise FramekitError("confidence must be above 0 and at most 1.")
    bits = lattice.bits
    found, complete = _canonical_basis(lattice, max_steps)
    basis = [_judged(lattice, premise, closure & ~premise, in_basis=True) for premise, closure in found]
    tendencies = []
    for at, users in enumerate(bits.users):
        for other, (shared, unknown) in enumerate(zip(bits.users, bits.undecided, strict=True)):
            support = (users & shared).bit_count()
            if 2 <= support < users.bit_count() and support >= confidence * (users & ~unknown).bit_count():
                tendencies.append(_judged(lattice, 1 << at, 1 << other, in_basis=False))
    return Implications(sorted(basis, key=_strength), sorted(tendencies, key=_strength), complete)


def write_implications(implications: Implications, path: StrPath) -> None:
    """Write a row an implication: the basis, then the tendencies."""
    if not implications.complete:
        log.warning("The canonical basis is too large to finish. Only its shorter premises are written.")
    by_family = any(one.families for one in implications.basis + implications.tendencies)
    rows = (
        [
            "basis" if one.in_basis else "tendency",
            *("; ".join(frames) for frames in (one.premise, one.conclusion)),
            one.support,
            one.languages,
            *("; ".join(map(str, lexemes)) for lexemes in (one.exceptions, one.open)),
            str(one),
            *[one.families] * by_family,
        ]
        for one in implications.basis + implications.tendencies
    )
    header = ["kind", "if", "then", "support", "languages", "exceptions", "unknown", "in words"]
    write_rows(path, header + ["families"] * by_family, rows)


def figurative_sources(lattice: Lattice) -> dict[str, list[Implication]]:
    """Return, for each figurative frame in use, the direct frames that it implies.

    None of its lexemes may state a no for the direct frame, and at least half must state a yes.
    """
    bits = lattice.bits
    direct = [at for at, context in enumerate(bits.table.contexts) if context.meaning == DIRECT]
    sources = {}
    for at, context in enumerate(bits.table.contexts):
        if context.meaning == FIGURATIVE and bits.users[at]:
            judged = (_judged(lattice, 1 << at, 1 << other, in_basis=False) for other in direct)
            sources[context.id] = [one for one in judged if not one.exceptions and one.support >= len(one.open)]
    return sources


def spread(languages: int, families: int | None) -> str:
    """Say how widely something is found."""
    return counted(languages, "language") + (
        f" in {families:,} famil{'ies' if families > 1 else 'y'}" if families else ""
    )


def _canonical_basis(lattice: Lattice, max_steps: int) -> tuple[list[tuple[int, int]], bool]:
    """Visit sets of frames from small to large. One that obeys all implications so far, and is not closed, is new."""
    size = len(lattice.bits.frames)
    singles = [1 << at for at in range(size)]
    basis: list[tuple[int, int]] = []
    waiting: list[set[int]] = [{0}, *(set() for _ in range(size + 1))]  # by their number of frames
    needing, steps = [0] * size, 1  # for each frame, the implications whose premise has it
    for count, level in enumerate(waiting):
        # A premise cannot lie within another set of its own size.
        applying, known = _applying(needing, len(basis)), len(basis)
        for frames in sorted(level):
            if steps * (1 + size // 64) > max_steps:
                return basis, False
            grown = frames
            for at in members(applying(frames)):
                grown |= basis[at][1]
            if grown == frames and (grown := lattice.concept_of(frames).intent) != frames:
                basis.append((frames, grown))
            larger = waiting[max(grown.bit_count(), count + 1)]
            steps -= len(larger)
            larger.update([grown] if grown != frames else [frames | one for one in singles if not frames & one])
            steps += len(larger)
        for place, (premise, _) in enumerate(basis[known:], known):
            for at in members(premise):
                needing[at] |= 1 << place
    return basis, True


def _applying(needing: Sequence[int], count: int) -> Callable[[int], int]:
    """Return a function that gives the implications whose premises lie within a set of frames."""
    everything, width = (1 << count) - 1, (len(needing) + 7) // 8

    @cache
    def allowed(place: int, byte: int) -> int:
        absent = (own for at, own in enumerate(needing[8 * place : 8 * place + 8]) if not byte >> at & 1)
        return everything & ~reduce(or_, absent, 0)

    return lambda frames: reduce(and_, map(allowed, range(width), frames.to_bytes(width, "little")), everything)


def _judged(lattice: Lattice, premise: int, conclusion: int, *, in_basis: bool) -> Implication:
    bits = lattice.bits
    covering = (1 << len(bits.lexemes)) - 1
    for at in members(premise):
        covering &= bits.users[at]
    named = tuple(bits.frames_in(premise)), tuple(bits.frames_in(conclusion))
    if not covering:
        return Implication(*named, 0, 0, (), (), in_basis, bits.count_families(0))
    agreeing, refuting = covering, 0
    for at in members(conclusion):
        agreeing &= bits.users[at]
        refuting |= covering & ~bits.users[at] & ~bits.undecided[at]
    return Implication(
        *named,
        agreeing.bit_count(),
        len(bits.languages_in(agreeing)),
        tuple(bits.lexemes[at] for at in members(refuting)),
        tuple(bits.lexemes[at] for at in members(covering & ~agreeing & ~refuting)),
        in_basis,
        bits.count_families(agreeing),
    )


def _strength(one: Implication) -> tuple[int, ...]:
    reach = one.languages if one.families is None else one.families
    return len(one.exceptions) - reach, len(one.exceptions) - one.languages, -one.support, len(one.premise)


def _listed(frames: Sequence[str]) -> str:
    quoted = [f"‘{frame}’" for frame in frames]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), quoted[-1]]))
