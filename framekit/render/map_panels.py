"""Copies of a map on which a language's lexemes are outlined."""

from collections import defaultdict
from itertools import cycle
from typing import Any

import numpy as np

from framekit.core.bits import members
from framekit.core.trust import chat_note
from framekit.render.colours import FAINT, INK, MUTED, PALETTE
from framekit.render.items import Group, Item, Label, Shape, stacked
from framekit.render.legend import Entry, add_legend
from framekit.render.lettering import shortened, text_width, wrap
from framekit.render.map_graph import MapGraph, Plan
from framekit.render.outlines import Outliner
from framekit.render.paths import Path, disc, rounded
from framekit.render.scene import MARGIN, PAGE, Drawing

_MOST_OUTLINES = len(PALETTE)
# In print an outline is told by its width and dashes, as well as by its colour.
_PATTERNS = ((), (5, 3.5), (0.1, 2.8), (8, 3, 0.1, 3), (2, 3), (6, 3, 0.1, 3, 0.1, 3))
_STROKES = list(zip((1.7, 0.9, 1.7, 0.9, 0.9, 0.9, 0.6, 2, 0.8, 2, 2, 2), _PATTERNS * 2, strict=True))
_PRINTED_REACH = 8.5
_UNKNOWN_FRAME: dict[str, Any] = {"fill": "white", "stroke": MUTED, "width": 0.5, "pattern": (0.1, 1.8)}


def add_panels(graph: MapGraph, drawing: Drawing, languages: list[str], large: bool) -> None:
    """Draw one or two languages at full size, and more as small copies whose frames are numbered."""
    words = {language: _words(graph, language) for language in languages}
    nesting = max(margin for found in words.values() for *_, margin in found) if any(words.values()) else 0
    step = min(3.2 if large else 2.3, (9 if large else 7.5) / max(nesting, 1))
    reach = 2.8 + step * nesting
    if large:
        plan = graph.plan(graph.halves, 20, 2 * reach + 12, fill=PAGE - 2 * MARGIN - 20)
    else:
        plan = graph.plan(np.full_like(graph.halves, 6), 2 * reach + 9, 2 * reach + 3)
    outliner = Outliner(plan.middles, plan.halves, plan.routes, reach)
    room = drawing.width - 2 * MARGIN
    columns = 1 if large else max(1, min(4, int(room // (plan.width + 2 * reach + 10))))
    width = room / columns
    for start in range(0, len(languages), columns):
        groups, height = [], 0.0
        for column, language in enumerate(languages[start : start + columns]):
            panel, bottom = _panel(graph, drawing, language, words[language], plan, outliner, width - 10, step, large)
            groups += [g._replace(items=[item.moved(column * width, 8) for item in g.items]) for g in panel]
            height = max(height, bottom + 14)
        drawing.append(groups, height)


def printed_panel(graph: MapGraph, sheet: Drawing, language: str, plan: Plan) -> Drawing:
    """Draw one language on an empty sheet, with the plan of the printed map."""
    words, bits = _words(graph, language), graph.bits
    step = min(3, (_PRINTED_REACH - 2.5) / max([1, *(ring for *_, ring in words)]))
    outliner = Outliner(plan.middles, plan.halves, plan.routes, _PRINTED_REACH)
    groups, entries, bridged = [], list[Entry](), False
    for (lexemes, frames, ring), colour, (width, pattern) in zip(words, PALETTE, _STROKES, strict=False):
        line = outliner.outline(frames, 2.5 + step * ring)
        shape = Shape(line, colour, colour, width, fill_opacity=0.07, pattern=pattern)
        bridges = list(graph.map.bridges(lexemes[0])) if bits.unknown[lexemes[0]] else []
        bridged |= bool(bridges)
        paths = [shape._replace(path=Path(plan.routes[bridge]), fill="none") for bridge in bridges]
        names = shortened(", ".join(bits.lexemes[at].form for at in lexemes), 90)
        groups.append(Group([shape, *paths], f"{graph.prefix}-w{lexemes[0]}", "outline", names))
        broken = any(bits.lexemes[at] in graph.map.violations for at in lexemes)
        listed = f": {', '.join(str(at + 1) for at in members(frames))}" * graph.by_number
        entries.append(([shape._replace(path=rounded(1, -4, 21, 8))], names + " (disconnected)" * broken + listed))
    own = [at for at, lexeme in enumerate(bits.lexemes) if lexeme.language == language]
    unknown = [at for at in range(len(bits.frames)) if all(bits.unknown[lexeme] >> at & 1 for lexeme in own)]
    lines: list[Item] = [Shape(Path(route), stroke=MUTED, width=0.4) for route in plan.routes.values()]
    nodes = graph.groups(plan, numbered=False, main=False)[len(plan.routes) :]
    for at in unknown:
        box, *labels = nodes[at].items
        assert isinstance(box, Shape)
        nodes[at] = Group([box._replace(**_UNKNOWN_FRAME), *labels])
    entries += [([Shape(rounded(2, -5, 18, 10, 3), **_UNKNOWN_FRAME)], "unknown for every word")] * bool(unknown)
    sheet.paragraph(shortened(language, 90), size=9, bold=True)
    sheet.height += _PRINTED_REACH
    sheet.append([Group(lines), *groups, *nodes], plan.height + _PRINTED_REACH, left=(sheet.width - plan.width) / 2)
    add_legend(sheet, entries)
    hidden = sum(bool(bits.yes[at]) for at in own) - sum(len(lexemes) for lexemes, *_ in words)
    notes = [
        "An outline encloses the frames of a word." if words else "No word is known to cover a frame.",
        "Frames are numbered as on the map." * graph.by_number,
        "A single line in a word's style is its path through unknown cells." * bridged,
        f"{hidden} narrower words are not drawn." * bool(hidden),
        chat_note(bits.table.select(languages=[language]) if language else bits.table),
    ]
    sheet.caption, sheet.dot = " ".join(filter(None, notes)), graph.dot
    return sheet


def _words(graph: MapGraph, language: str) -> list[tuple[list[int], int, int]]:
    """Return a language's lexemes grouped by their frames, each with how many outlines lie inside its own."""
    same = defaultdict(list)
    for at, lexeme in enumerate(graph.bits.lexemes):
        if lexeme.language == language and graph.bits.yes[at]:
            same[graph.bits.yes[at]].append(at)
    found: list[tuple[list[int], int, int]] = []
    for frames in sorted(same, key=int.bit_count)[-_MOST_OUTLINES:]:
        taken = {ring for _, other, ring in found if other & frames}
        inside = max((ring + 1 for _, other, ring in found if not other & ~frames), default=0)
        found.append((same[frames], frames, next(ring for ring in range(inside, 99) if ring not in taken)))
    return found[::-1]


def _panel(
    graph: MapGraph,
    drawing: Drawing,
    language: str,
    words: list[tuple[list[int], int, int]],
    plan: Plan,
    outliner: Outliner,
    width: float,
    step: float,
    large: bool,
) -> tuple[list[Group], float]:
    title = stacked(wrap(shortened(language, 90), width, 9, bold=True), Label(0, 3, "", anchor="start", bold=True))
    left, top = (width - plan.width) / 2, title[-1].y + 20
    groups = [Group([Shape(rounded(0, 0, width, 0.5, 0), FAINT), *title], kind="panel")]
    x, y = 0.0, top + plan.height + 20
    for (lexemes, frames, ring), colour in zip(words, cycle(PALETTE)):
        line = outliner.outline(frames, 2.8 + step * ring)
        broken = any(graph.bits.lexemes[at] in graph.map.violations for at in lexemes)
        names = ", ".join(graph.bits.lexemes[at].form for at in lexemes)
        items: list[Item] = [Shape(line, colour, colour, 1.1, dashed=broken, fill_opacity=0.1).moved(left, top)]
        for bridge in graph.map.bridges(lexemes[0]) if graph.bits.unknown[lexemes[0]] else ():
            items.append(Shape(Path(plan.routes[bridge]), stroke=colour, width=2, dashed=True).moved(left, top))
        for at, text in enumerate(wrap(shortened(names, 90) + " (disconnected)" * broken, width - 14, 8.5)):
            if x and (at or x + 11 + text_width(text, 8.5) > width):
                x, y = 0, y + 11.5
            items += [Shape(disc(x + 4, y, 3.5), colour)] * (not at) + [
                Label(x + 10, y, text, 8.5, INK, "start", italic=True)
            ]
            x += 19 + text_width(text, 8.5)
        groups.append(Group(items, f"{graph.prefix}-w{lexemes[0]}", "outline", names))
        for at in lexemes:
            drawing.ids.setdefault(graph.bits.lexemes[at], []).append(groups[-1].id)
    own = [at for at, lexeme in enumerate(graph.bits.lexemes) if lexeme.language == language]
    if hidden := sum(bool(graph.bits.yes[at]) for at in own) - sum(len(lexemes) for lexemes, *_ in words):
        y += 11.5
        groups.append(Group([Label(0, y, f"{hidden} narrower words are not drawn", 8, MUTED, "start")]))
    base = graph.groups(plan, numbered=False, main=False) if large else [_small_graph(graph, plan, own)]
    return groups + [g._replace(items=[item.moved(left, top) for item in g.items]) for g in base], y


def _small_graph(graph: MapGraph, plan: Plan, lexemes: list[int]) -> Group:
    """Draw the numbered map. A frame is faint where all of the language's lexemes are unknown."""
    items: list[Item] = [Shape(Path(route), stroke=MUTED, width=0.5) for route in plan.routes.values()]
    for at, (x, y) in enumerate(plan.middles.tolist()):
        unknown = all(graph.bits.unknown[lexeme] >> at & 1 for lexeme in lexemes)
        items.append(Shape(disc(x, y, 6), "white", FAINT if unknown else MUTED, 0.5))
        items.append(Label(x, y, "?" if unknown else str(at + 1), 7 if at < 99 else 5, MUTED if unknown else INK))
    return Group(items)
