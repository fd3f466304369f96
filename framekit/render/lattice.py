"""A concept lattice as a line diagram."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from framekit.core.bits import members
from framekit.core.context import DIRECT, FIGURATIVE
from framekit.core.names import choose_languages
from framekit.errors import FramekitError, check_choice
from framekit.render.cards import (
    ATTESTED_FILL,
    BLUE,
    LIT_FILL,
    ORANGE,
    Card,
    CardStyle,
    Word,
    concept_card,
    count_badge,
)
from framekit.render.dot import dot_source
from framekit.render.figures import MUTED
from framekit.render.layers import Layers
from framekit.render.legend import DIRECT_FILL, FIGURATIVE_FILL, Entry, Shades, add_legend, swatch
from framekit.render.levels import Levels
from framekit.render.scene import MARGIN, PAGE, Drawing, Group, Label, Shape, disc, falling, shortened
from framekit.typology.lattice import Concept, Lattice, build_lattice
from framekit.typology.views import View, select_view, simpler_views

VIEWS = ("auto", "full", "attested", "levels")
# What stays legible on a page.
_MOST_CONCEPTS, _MOST_EDGES, _MOST_BENDS, _TALLEST = 60, 70, 40, 1.2 * PAGE
_EDGE = "#8C98A4"


def draw_lattice(
    lattice: Lattice,
    *,
    view: str = "auto",
    labels: str = "reduced",
    min_support: int = 0,
    min_stability: float = 0.0,
    highlight: str | Collection[str] = (),
    colour: Mapping[str, float] | None = None,
    prefix: str = "lattice",
) -> Drawing:
    """Draw a lattice, with no label over another.

    ``view`` is ``full``, ``attested`` (the lexemes' and frames' own concepts), ``levels`` (figurative frames under
    the direct ones that they imply) or ``auto``: as much as stays legible at page width, and for a table with both
    kinds of meaning, the lattice of the direct ones above the levels. ``labels`` names a frame once (``reduced``) or
    wherever it holds (``full``). ``highlight`` is a language or several, and ``colour`` gives frames numbers.
    SVG ids start with ``prefix``.
    """
    check_choice("view", view, VIEWS)
    check_choice("kind of labels", labels, ("reduced", "full"))
    bits = lattice.bits
    languages = choose_languages(highlight or (), bits.table.languages)
    lit = sum(1 << at for at, lexeme in enumerate(bits.lexemes) if lexeme.language in languages)
    shades = Shades(colour or {}, bits.frames)
    meanings = {context.meaning for context, users in zip(bits.table.contexts, bits.users, strict=True) if users}
    two_kinds = meanings >= {DIRECT, FIGURATIVE}
    if view == "levels" and not two_kinds:
        raise FramekitError("Levels need both direct and figurative frames. Give --frames a file with their meanings.")
    levels = Levels(lattice, shades, lit, prefix, min_support) if two_kinds and view in ("auto", "levels") else None
    diagram = None
    if view != "levels":
        drawn = build_lattice(bits.table.select(direct=True)) if levels else lattice
        maker = _Maker(labels == "full", lit, shades, prefix)
        if view == "auto":
            diagram = maker.legible(drawn, min_support, min_stability)
        else:
            diagram = maker.whole(select_view(drawn, view, min_support=min_support, min_stability=min_stability))
        diagram.layers.arrange()

    widths = [PAGE * 0.7, diagram.layers.width + 2 * MARGIN if diagram else 0, levels.width if levels else 0]
    drawing = Drawing(max(widths))
    entries, notes = [], []
    if diagram:
        if levels:
            drawing.paragraph("How words divide the direct meanings", size=11, bold=True)
        diagram.add_to(drawing)
        entries += diagram.entries()
        notes += [diagram.view.left_out()]
        drawing.dot = lambda: diagram.dot(drawing.left_out)
    if levels:
        drawing.height += 22 * bool(diagram)
        drawing.paragraph("Figurative meanings, and the direct meanings that they imply, if any", size=11, bold=True)
        levels.add_to(drawing)
        entries += levels.entries()
        notes += [levels.left_out()]
        drawing.dot = levels.dot
    if highlight:
        entries.append((swatch(LIT_FILL, ORANGE), shortened(", ".join(sorted(languages)), 60)))
    add_legend(drawing, entries + shades.entries())
    drawing.left_out = " ".join(filter(None, notes))
    reading = "A word covers the frames of its own node and of every node that lines lead up to. " * bool(diagram)
    caption = [reading * (labels == "reduced") + lattice.unknown_note(), lattice.unplaced_note(), drawing.left_out]
    drawing.paragraph(" ".join(filter(None, caption)), colour=MUTED)
    return drawing


@dataclass(frozen=True)
class _Maker:
    """Turns views into diagrams."""

    full_labels: bool
    lit: int
    shades: Shades
    prefix: str

    def legible(self, lattice: Lattice, min_support: int, min_stability: float) -> "_Diagram":
        """Return the largest view that fits a page, with the fullest cards that fit."""
        views = simpler_views(
            lattice, most=_MOST_CONCEPTS, min_support=min_support, min_stability=min_stability, keep=self.lit
        )
        for view in views:
            if len(view.covers) <= _MOST_EDGES:
                for diagram in self._diagrams(view):
                    if diagram.layers.height <= _TALLEST and diagram.layers.bends <= _MOST_BENDS:
                        return diagram
        return diagram

    def whole(self, view: View) -> "_Diagram":
        """Return a view however large it is, on a sheet as wide as it needs."""
        cards = self._cards(view, 130, len(view.lattice.bits.frames), 6, True)
        area = sum((card.width + 10) * (card.height + 30) for card in cards)
        return self._diagram(view, cards, max(PAGE - 2 * MARGIN, 2.4 * area**0.5, 3.0 * len(view.covers)))

    def _diagrams(self, view: View) -> Iterator["_Diagram"]:
        frames = len(view.lattice.bits.frames) if self.full_labels else 5
        looks = [(115, frames, 5, True)] * (len(view.concepts) <= 26) + [
            (115, frames, 2, False),
            (80, frames, 2, False),
        ]
        for look in looks:
            yield self._diagram(view, self._cards(view, *look), PAGE - 2 * MARGIN)

    def _diagram(self, view: View, cards: list[Card], width: float) -> "_Diagram":
        return _Diagram(self, view, cards, Layers([card[1:] for card in cards], view.covers, width))

    def named_frames(self, view: View) -> list[int]:
        return [concept.intent for concept in view.concepts] if self.full_labels else view.own_frames()

    def fill(self, view: View, frames: int) -> str:
        bits = view.lattice.bits
        figurative = all(bits.table.contexts[at].meaning == FIGURATIVE for at in members(frames))
        return self.shades.fill(bits.frames_in(frames), FIGURATIVE_FILL if figurative else DIRECT_FILL)

    def _cards(self, view: View, width: float, frames: int, words: int, languages: bool) -> list[Card]:
        bits = view.lattice.bits
        owns = [view.lattice.strategies.get(concept.intent, 0) for concept in view.concepts]
        counts = [len(bits.languages_in(own)) for own in owns]
        look = CardStyle(width, frames, words, languages, max(counts))
        return [
            concept_card(
                bits.labels_in(named),
                [Word(bits.lexemes[at], bool(bits.unknown[at]), bool(self.lit >> at & 1)) for at in members(own)],
                count,
                self.fill(view, named),
                look,
            )
            for named, own, count in zip(self.named_frames(view), owns, counts, strict=True)
        ]


@dataclass(frozen=True)
class _Diagram:
    maker: _Maker
    view: View
    cards: list[Card]
    layers: Layers

    def add_to(self, drawing: Drawing) -> None:
        lattice, concepts = self.view.lattice, self.view.concepts
        edges, nodes = [], []
        for (upper, lower), route in zip(self.view.covers, self.layers.routes(), strict=True):
            lit = bool(concepts[lower].extent & self.maker.lit)
            line = Shape(falling(route, 0.3), stroke=ORANGE if lit else _EDGE, width=1.5 if lit else 0.8)
            name = f"{self._id(concepts[upper])}-{concepts[lower].intent:x}"
            edges.append((lit, Group([line], name, "edge")))
            self._note(drawing, concepts[lower], name)
        for at, (concept, card) in enumerate(zip(concepts, self.cards, strict=True)):
            frames, lexemes, _, support = lattice.describe(concept).values()
            title = (
                f"Frames: {'; '.join(frames) or 'none'}\nExactly: {', '.join(lexemes) or 'none'}\nAt least: {support}"
            )
            items = [item.moved(*self.layers.corner(at)) for item in card.items]
            nodes.append(Group(items, self._id(concept), "node attested" if lexemes else "node", title))
            self._note(drawing, concept, self._id(concept))
        lines = [group for _, group in sorted(edges, key=lambda edge: edge[0])]
        drawing.append(lines + nodes, self.layers.height, left=(drawing.width - self.layers.width) / 2)

    def entries(self) -> list[Entry]:
        lattice, named = self.view.lattice, self.maker.named_frames(self.view)
        fills = {self.maker.fill(self.view, frames) for frames in named if frames}
        entries: list[Entry] = [(count_badge(11, 0, 6.5, "n"), "languages with a word for exactly these frames")]
        entries += [(swatch(DIRECT_FILL), "frame")] * (DIRECT_FILL in fills)
        entries += [(swatch(FIGURATIVE_FILL), "figurative frame")] * (FIGURATIVE_FILL in fills)
        entries += [(swatch(ATTESTED_FILL, BLUE), "attested words")]
        if any(len(card.items) == 1 for card in self.cards):
            entries.append(([Shape(disc(11, 0, 4), "white", MUTED)], "mere intersection"))
        if lattice.unsettled:
            entries.append(([Label(14, 0, "?", 9, MUTED)], "has unknown cells, so may move down"))
        return entries

    def dot(self, left_out: str) -> str:
        lattice, concepts = self.view.lattice, self.view.concepts
        nodes = []
        for concept, named in zip(concepts, self.maker.named_frames(self.view), strict=True):
            _, lexemes, languages, _ = lattice.describe(concept).values()
            text = lattice.bits.labels_in(named) + [f"[{languages}] {', '.join(lexemes)}"] * bool(lexemes)
            look = {"fillcolor": ATTESTED_FILL if lexemes else self.maker.fill(self.view, named)}
            if lattice.strategies.get(concept.intent, 0) & self.maker.lit:
                look = {"fillcolor": LIT_FILL, "color": ORANGE}
            nodes.append((self._id(concept), text, look if text else {"shape": "circle", "width": "0.12"}))
        edges = [
            (self._id(concepts[upper]), self._id(concepts[lower]), dict[str, str]())
            for upper, lower in self.view.covers
        ]
        return dot_source("lattice", nodes, edges, caption=f"{lattice.unknown_note()} {left_out}")

    def _id(self, concept: Concept) -> str:
        return f"{self.maker.prefix}-c{concept.intent:x}"

    def _note(self, drawing: Drawing, concept: Concept, name: str) -> None:
        bits = self.view.lattice.bits
        for at, lexeme in enumerate(bits.lexemes):
            if not concept.intent & ~(bits.yes[at] | bits.unknown[at]):
                (drawing.ids if concept.extent >> at & 1 else drawing.unsure).setdefault(lexeme, []).append(name)
