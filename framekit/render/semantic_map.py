"""A semantic map as a graph, with a panel of outlines for each language."""

from collections.abc import Collection, Mapping

from framekit.core.names import choose_languages
from framekit.maps.semantic_map import SemanticMap
from framekit.progress import log
from framekit.render.figures import MUTED
from framekit.render.legend import Shades, add_legend
from framekit.render.map_graph import MapGraph
from framekit.render.map_panels import add_panels
from framekit.render.scene import MARGIN, PAGE, Drawing

MAX_PANELS = 48
_MOST_PANEL_FRAMES = 60  # larger maps get panels only for the languages that are named


def draw_map(
    semantic_map: SemanticMap,
    *,
    panels: bool | Collection[str] = True,
    colour: Mapping[str, float] | None = None,
    seed: int = 0,
    prefix: str = "map",
    after: Drawing | None = None,
) -> Drawing:
    """Draw a map, with no label over another.

    ``panels`` adds, for every language or for those named, a copy of the map with its lexemes as outlines.
    ``colour`` gives frames numbers. SVG ids start with ``prefix``. A map that is drawn ``after`` an earlier one is
    about as wide, and moves as few frames as it can, which is also much quicker.
    """
    languages = list(semantic_map.bits.table.languages) if panels else []
    if panels is True and len(semantic_map.frames) > _MOST_PANEL_FRAMES:
        log.warning("The map is too large for a panel a language. --highlight LANGUAGE draws one.")
        languages = []
    elif not isinstance(panels, bool):
        chosen = choose_languages(panels, languages)
        languages = [language for language in languages if language in chosen]
    return _drawing(MapGraph(semantic_map, Shades(colour or {}, semantic_map.frames), prefix, seed, after), languages)


def _drawing(graph: MapGraph, languages: list[str]) -> Drawing:
    large = len(languages) <= 2
    plan = graph.plan(graph.halves, 20, 30, fill=PAGE - 2 * MARGIN - 20)
    drawing = Drawing(max(plan.width + 2 * MARGIN + 20, PAGE * (0.7 if large else 1)), MARGIN + 6)
    groups = graph.groups(plan, numbered=not large, main=True)
    drawing.append(groups, plan.height, left=(drawing.width - plan.width) / 2)
    graph.note_ids(drawing)
    add_legend(drawing, graph.entries(bool(languages)))
    if languages[MAX_PANELS:]:
        drawing.left_out = f"Panels show the first {MAX_PANELS} of {len(languages)} languages."
    violating = list(map(str, graph.map.violations))
    named = f" Disconnected: {', '.join(violating[:12])}{'…' if violating[12:] else '.'}" * bool(violating)
    drawing.paragraph(f"{graph.map.verdict()}{named} {drawing.left_out}".strip(), colour=MUTED)
    if languages:
        add_panels(graph, drawing, languages[:MAX_PANELS], large)
    drawing.dot = graph.dot
    return drawing
