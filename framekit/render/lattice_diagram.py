"""A view of a lattice as cards and lines, fitted to a page."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from framekit.core.bits import members
from framekit.core.context import FIGURATIVE
from framekit.errors import FramekitError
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
from framekit.render.colours import MUTED
from framekit.render.dot import dot_source
from framekit.render.items import Group, Label, Shape
from framekit.render.layers import Layers
from framekit.render.legend import DIRECT_FILL, FIGURATIVE_FILL, Entry, Shades, add_key, swatch
from framekit.render.paths import bent, disc
from framekit.render.scene import MARGIN, PAGE, Drawing
from framekit.typology.lattice import Concept, Lattice
from framekit.typology.views import View, simpler_views

# What stays legible on a page.
_MOST_CONCEPTS, _MOST_EDGES, _MOST_BENDS, _TALLEST = 60, 70, 40, 1.2 * PAGE
_LEGEND_AND_CAPTION = 115.0
_EDGE = "#7A8793"


@dataclass(frozen=True)
class Maker:
    """Turns views into diagrams."""

    full_labels: bool
    lit: int
    shades: Shades
    prefix: str
    #: The empty sheet of a diagram that is laid out for print.
    sheet: Drawing | None = None

    def legible(self, lattice: Lattice, min_support: int, min_stability: float) -> "Diagram":
        """Return the largest view that fits a page, with the fullest cards that fit."""
        views = simpler_views(
            lattice, most=_MOST_CONCEPTS, min_support=min_support, min_stability=min_stability, keep=self.lit
        )
        for view in views:
            if len(view.covers) <= _MOST_EDGES:
                for diagram in self._diagrams(view):
                    if self._fits(diagram) and diagram.layers.bends <= self._most_bends:
                        return diagram
        return diagram

    @property
    def _most_bends(self) -> float:
        return min(_MOST_BENDS, self.sheet.width / 14) if self.sheet else _MOST_BENDS

    def _fits(self, diagram: "Diagram") -> bool:
        if not self.sheet:
            return diagram.layers.height <= _TALLEST
        add_key(key := self.sheet.blank(), diagram.key)
        tallest = self.sheet.tallest - _LEGEND_AND_CAPTION - key.height
        return diagram.layers.height <= tallest and diagram.layers.needed <= self.sheet.room - 10

    def _printed(self, view: View, room: float, frames: int, words: int) -> Iterator["Diagram"]:
        """Yield ever plainer diagrams. In the last the frames are numbered, and named in a key."""
        looks = [(115, 5, True), (75, 3, True), (75, words, False), (52, words, False)]
        for width, most, languages in looks:
            if width < room / 2:
                yield self._diagram(view, self._cards(view, width, frames, max(most, words), languages), room)
        named = {at: view.lattice.bits.labels[at] for own in self.named_frames(view) for at in members(own)}
        yield replace(self._diagram(view, self._cards(view, 48, 1, words, False, numbered=True), room), key=named)

    def whole(self, view: View) -> "Diagram":
        """Return a view however large it is, on a sheet as wide as it needs."""
        if self.sheet:
            diagrams = list(self._printed(view, self.sheet.room, len(view.lattice.bits.frames), 3))
            narrow = [one for one in diagrams if one.layers.needed <= self.sheet.room - 10]
            if not narrow:
                raise FramekitError(
                    f"The {len(view.concepts):,} concepts do not fit this width. "
                    "Give a larger --width or --min-support, or use --view auto."
                )
            return next(filter(self._fits, narrow), narrow[-1])
        cards = self._cards(view, 130, len(view.lattice.bits.frames), 6, True)
        area = sum((card.width + 10) * (card.height + 30) for card in cards)
        return self._diagram(view, cards, max(PAGE - 2 * MARGIN, 2.4 * area**0.5, 3.0 * len(view.covers)))

    def _diagrams(self, view: View) -> Iterator["Diagram"]:
        frames = len(view.lattice.bits.frames) if self.full_labels else 5
        if self.sheet:
            yield from self._printed(view, self.sheet.room, frames, 2)
            return
        looks = [(115, frames, 5, True)] * (len(view.concepts) <= 26) + [
            (115, frames, 2, False),
            (80, frames, 2, False),
        ]
        for look in looks:
            yield self._diagram(view, self._cards(view, *look), PAGE - 2 * MARGIN)

    def _diagram(self, view: View, cards: list[Card], width: float) -> "Diagram":
        return Diagram(self, view, cards, Layers([card[1:] for card in cards], view.covers, width))

    def named_frames(self, view: View) -> list[int]:
        return [concept.intent for concept in view.concepts] if self.full_labels else view.own_frames()

    def fill(self, view: View, frames: int) -> str:
        bits = view.lattice.bits
        figurative = all(bits.table.contexts[at].meaning == FIGURATIVE for at in members(frames))
        return self.shades.fill(bits.frames_in(frames), FIGURATIVE_FILL if figurative else DIRECT_FILL)

    def _cards(
        self, view: View, width: float, frames: int, words: int, languages: bool, *, numbered: bool = False
    ) -> list[Card]:
        bits = view.lattice.bits
        owns = [view.lattice.strategies.get(concept.intent, 0) for concept in view.concepts]
        counts = [len(bits.languages_in(own)) for own in owns]
        look = CardStyle(width, frames, words, languages, max(counts), bool(self.sheet))
        return [
            concept_card(
                (", ".join(str(at + 1) for at in members(named)),) if numbered and named else (*bits.labels_in(named),),
                (*(Word(bits.lexemes[at], bool(bits.unknown[at]), bool(self.lit >> at & 1)) for at in members(own)),),
                count,
                self.fill(view, named),
                look,
            )
            for named, own, count in zip(self.named_frames(view), owns, counts, strict=True)
        ]


@dataclass(frozen=True)
class Diagram:
    maker: Maker
    view: View
    cards: list[Card]
    layers: Layers
    #: The names of the frames that its cards give by number.
    key: Mapping[int, str] = field(default_factory=dict)

    def add_to(self, drawing: Drawing) -> None:
        lattice, concepts = self.view.lattice, self.view.concepts
        edges, nodes = [], []
        for (upper, lower), route in zip(self.view.covers, self.layers.routes(), strict=True):
            lit = bool(concepts[lower].extent & self.maker.lit)
            line = Shape(bent(route), stroke=ORANGE if lit else _EDGE, width=1.7 if lit else 0.8)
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
        add_key(drawing, self.key)

    def entries(self) -> list[Entry]:
        lattice, named = self.view.lattice, self.maker.named_frames(self.view)
        fills = {self.maker.fill(self.view, frames) for frames in named if frames}
        entries: list[Entry] = [
            (
                count_badge(11, 0, 6, "n", printed=bool(self.maker.sheet)),
                "languages with a word for exactly these frames",
            )
        ]
        entries += [(swatch(DIRECT_FILL), "frame")] * (DIRECT_FILL in fills)
        entries += [(swatch(FIGURATIVE_FILL), "figurative frame")] * (FIGURATIVE_FILL in fills)
        entries += [(swatch(ATTESTED_FILL, BLUE, 1.1), "attested words")]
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
