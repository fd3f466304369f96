"""Which part of a lattice to draw."""

from collections.abc import Iterator
from dataclasses import dataclass

from framekit.core.bits import members
from framekit.errors import FramekitError, check_choice
from framekit.text import counted
from framekit.typology.lattice import Concept, Lattice, order

MAX_DRAWN = 600


@dataclass(frozen=True)
class View:
    """Some concepts of a lattice with the covers among them. ``rule`` says how they were chosen, unless all are."""

    lattice: Lattice
    concepts: list[Concept]
    covers: list[tuple[int, int]]
    rule: str = ""

    def own_frames(self) -> list[int]:
        """Return each concept's frames that no concept drawn above it has."""
        own = [concept.intent for concept in self.concepts]
        for upper, lower in self.covers:
            own[lower] &= ~self.concepts[upper].intent
        return own

    def left_out(self) -> str:
        """Say what is not shown; nothing for a whole lattice."""
        if len(self.concepts) == self.lattice.size:
            return ""
        bits, frames, lexemes = self.lattice.bits, 0, 0
        for concept in self.concepts:
            frames |= concept.intent
            lexemes += self.lattice.strategies.get(concept.intent, 0).bit_count()
        hidden = bits.frames_in(((1 << len(bits.frames)) - 1) & ~frames)
        strategies = len(self.lattice.strategies.keys() - {concept.intent for concept in self.concepts})
        parts = [f"{counted(len(bits.lexemes) - lexemes, 'lexeme')} with {counted(strategies, 'other combination')}"]
        parts = parts * bool(strategies)
        if hidden:
            parts.append(counted(len(hidden), "frame") + (f" ({'; '.join(hidden)})" if len(hidden) <= 4 else ""))
        total = f"{self.lattice.size:,}" if self.lattice.complete else f"over {self.lattice.max_concepts:,}"
        return (
            f"Simplified: {len(self.concepts)} of {total} concepts, {self.rule}. "
            f"Left out: {', '.join([*parts, 'and the other intersections' if parts else 'only mere intersections'])}."
        )


def select_view(lattice: Lattice, view: str = "full", *, min_support: int = 0, min_stability: float = 0.0) -> View:
    """Return the ``full`` lattice or its ``attested`` sub-order, less the concepts that fall short.

    The attested sub-order has each lexeme's concept and each frame's. Support is a concept's number of lexemes.
    """
    check_choice("view", view, ("full", "attested"))
    if min_support < 0 or not 0 <= min_stability <= 1:
        raise FramekitError("min_support must be 0 or more, and min_stability between 0 and 1.")
    concepts = _passing(
        lattice, lattice.concepts if view == "full" else _landmarks(lattice), min_support, min_stability
    )
    if len(concepts) > MAX_DRAWN:
        raise FramekitError(
            f"{len(concepts):,} concepts are too many to draw (the limit is {MAX_DRAWN}). "
            "Take --view auto, or raise --min-support or --min-stability."
        )
    rules = ["those of a lexeme or a frame"] * (view == "attested") + _thresholds(min_support, min_stability)
    return _view(lattice, concepts, ", ".join(rules))


def simpler_views(
    lattice: Lattice, *, most: int, min_support: int = 0, min_stability: float = 0.0, keep: int = 0
) -> Iterator[View]:
    """Yield ever smaller views of ``most`` concepts or fewer, until one is legible. The lexemes ``keep`` go last."""
    thresholds = _thresholds(min_support, min_stability)
    if lattice.complete and (thresholds or len(lattice.concepts) <= most):
        concepts = _passing(lattice, lattice.concepts, min_support, min_stability)
        if len(concepts) <= most:
            yield _view(lattice, concepts, ", ".join(thresholds))
    bits = lattice.bits
    frames = {lattice.concept_of(1 << at) for at in range(len(bits.frames))}

    def weight(concept: Concept) -> tuple[bool, float]:
        own = lattice.strategies.get(concept.intent, 0)
        reach = len(bits.languages_in(concept.extent))
        return bool(own & keep), len(bits.languages_in(own)) + reach * (0.5 if concept in frames else 0.05)

    ranked = sorted(_landmarks(lattice), key=weight, reverse=True)
    if thresholds:
        ranked = _passing(lattice, ranked, min_support, min_stability)
    size = min(most, len(ranked))
    while size:
        rule = "those of a lexeme or a frame" if size == len(ranked) else "the most widespread frames and combinations"
        kept = ranked[:size]
        if size < len(ranked):  # a frame with no word and no line would tell nothing
            linked = {at for cover in order(kept) for at in cover}
            kept = [one for at, one in enumerate(kept) if at in linked or one.intent in lattice.strategies] or kept
        yield _view(lattice, kept, ", ".join([rule, *thresholds]))
        size -= 1 + size // 20


def _landmarks(lattice: Lattice) -> list[Concept]:
    used = [lattice.concept_of(1 << at) for at, users in enumerate(lattice.bits.users) if users]
    return list(dict.fromkeys(used + lattice.attested()))


def _passing(lattice: Lattice, concepts: list[Concept], min_support: int, min_stability: float) -> list[Concept]:
    kept = [concept for concept in concepts if concept.extent.bit_count() >= min_support]
    if min_stability:
        kept = [concept for concept in kept if concept.extent and lattice.stability(concept) >= min_stability]
    if not kept:
        raise FramekitError("No concept has that much support and stability. Ask for less.")
    return kept


def _thresholds(min_support: int, min_stability: float) -> list[str]:
    support = [f"with at least {counted(min_support, 'lexeme')}"] * bool(min_support)
    return support + [f"with stability at least {min_stability:g}"] * bool(min_stability)


def _view(lattice: Lattice, concepts: list[Concept], rule: str) -> View:
    concepts = sorted(concepts, key=lambda concept: (concept.intent.bit_count(), list(members(concept.intent))))
    return View(lattice, concepts, order(concepts), rule)
