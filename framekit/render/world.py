"""A world map of languages, each marked by how it divides a field. Shape and fill tell the marks apart in grey."""

import textwrap
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch

from framekit.catalogues.languages import identified
from framekit.core.trust import chat_note
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.render.colours import INK, MUTED
from framekit.render.figures import PRINT_DPI, save_figure, style, svg_text
from framekit.render.land import framed, land
from framekit.render.point_labels import label_points, text_size
from framekit.text import counted
from framekit.typology.strategies import OTHER, UNKNOWN, sort_languages
from framekit.typology.systems import Systems
from framekit.widths import width_in_points

_MARKS = (
    *(("o", "#004C7A"), ("^", "white"), ("s", "#E69F00"), ("D", "#111111")),
    *(("v", "#56B4E9"), ("P", "white"), ("X", "#D55E00"), ("*", "#F0E442")),
)
_PLAIN = {OTHER: ("h", "#BBBBBB"), UNKNOWN: ("x", MUTED)}
_TYPE, _LINE, _EDGE = 8.0, 11.0, 2.0  # points
_AREA_A_NAME = 1600  # square points


@dataclass(frozen=True)
class WorldMap:
    """A picture. ``strategies`` has the languages under each line of its legend; the ``unplaced`` are not drawn."""

    figure: Figure
    strategies: dict[str, list[str]]
    unplaced: list[str]

    def save(self, path: StrPath) -> None:
        """Write SVG, PNG or PDF."""
        save_figure(self.figure, path, dpi=PRINT_DPI)

    def _repr_svg_(self) -> str:
        return svg_text(self.figure)


def draw_world(
    systems: Systems, *, width: str | None = None, show: str = "auto", names: bool | None = None
) -> WorldMap:
    """Mark each language at its place, which the table states or else Glottolog gives.

    ``show`` is ``divisions`` for where its words cut the field, ``kinds`` for how many words it needs, or ``auto``
    for divisions where they fit in a legend. ``width`` is as in ``"12cm"``. ``names`` labels the languages.
    """
    across = width_in_points(width or "16cm")
    known = identified(systems.bits.table)
    places = {name: one.place[::-1] for name, one in known.items() if one.place}
    advice = "Give each a Glottocode, or a latitude and longitude, in columns of the table or of a --families file."
    if not places:
        raise FramekitError(f"None of the languages has a known place. {advice}")
    if unplaced := [one.language or "unnamed" for one in systems.languages if one.language not in places]:
        log.warning(f"Left off the map, having no known place ({len(unplaced)}): {'; '.join(unplaced[:8])}. {advice}")
    strategies, key = sort_languages(systems, places, show, len(_MARKS))
    points, view, stretch = framed(np.array(list(places.values())))
    inner = across - 2 * _EDGE
    tall = inner * stretch * (view[3] - view[2]) / (view[1] - view[0])
    size = float(np.clip((inner * tall / len(places)) ** 0.5 / 3, 3, 6.5))
    doubted = {one.language for one in systems.languages if not one.settled}
    named = bool(len(places) * _AREA_A_NAME <= inner * tall) if names is None else names
    doubts = len(doubted.intersection(places).difference(strategies.get(UNKNOWN, ())))
    notes = [key, f"Marks that unknown cells could change{' (?)' * named}: {doubts}." * bool(doubts)]
    notes.append(f"Languages with no known place: {len(unplaced)}." * bool(unplaced))
    notes.append(chat_note(systems.bits.table))
    legend = [_wrapped(f"{name} ({counted(len(own), 'language')})", inner - 16) for name, own in strategies.items()]
    caption = _wrapped(" ".join(filter(None, notes)), inner)
    below = _LINE * (sum(map(len, legend)) + len(caption) + 1)
    with style():
        figure = Figure(figsize=(across / 72, (tall + below + _EDGE) / 72))
        height = tall + below + _EDGE
        axes = figure.add_axes((_EDGE / across, below / height, inner / across, tall / height))
        axes.set(xlim=view[:2], ylim=view[2:], xticks=[], yticks=[], autoscale_on=False)
        axes.spines[:].set(visible=True, linewidth=0.5)
        shores = land(view, 0.6 * (view[1] - view[0]) / inner)
        axes.add_artist(PathPatch(shores, facecolor="#ECECEC", edgecolor="#B4B4B4", linewidth=0.3))
        under = figure.add_axes((0, 0, 1, below / height), xlim=(0, across), ylim=(below, 0))
        under.set_axis_off()
        spots = dict(zip(places, _parted(points, size * (view[1] - view[0]) / inner, stretch), strict=True))
        y = _LINE
        for at, ((name, own), lines) in enumerate(zip(strategies.items(), legend, strict=True)):
            mark = _PLAIN.get(name) or _MARKS[at]
            # The rarest strategies lie on top.
            order = 1.5 if name == UNKNOWN else 2 + 1 / len(own)
            _mark(axes, np.array([spots[language] for language in own]), mark, size, order)
            _mark(under, np.array([[_EDGE + 5, y]]), mark, 6.5, order)
            y = _write(under, lines, _EDGE + 14, y, INK)
        _write(under, caption, _EDGE, y, MUTED)
        if named:
            labels = [textwrap.fill(name + " ?" * (name in doubted), 24) for name in spots]
            label_points(axes, np.array(list(spots.values())), labels, size=_TYPE, clearance=size / 2)
            for leader in axes.lines[len(strategies) :]:
                leader.set(color=MUTED, zorder=1.2)
    return WorldMap(figure, strategies, unplaced)


def _parted(points: np.ndarray, size: float, stretch: float) -> np.ndarray:
    """Set languages that have one place, as dialects often do, in a spiral about it."""
    seen: dict[tuple[float, ...], int] = defaultdict(int)
    moved = points.copy()
    for point in moved:
        rank = seen[key := tuple(point)]
        seen[key] += 1
        point += size * rank**0.5 * np.array([np.cos(2.4 * rank), np.sin(2.4 * rank) / stretch])
    return moved


def _mark(axes: Axes, points: np.ndarray, mark: tuple[str, str], size: float, order: float) -> None:
    shape, fill = mark
    size *= {"x": 0.6, "*": 1.4, "s": 0.85, "D": 0.8}.get(shape, 1)
    edge = fill if shape == "x" else INK
    axes.plot(
        *points.T, shape, markersize=size, color=fill, markeredgecolor=edge, markeredgewidth=size / 11, zorder=order
    )


def _wrapped(text: str, room: float) -> list[str]:
    for letters in range(min(len(text), int(room / 3)), 0, -1):
        lines = textwrap.wrap(text, letters)
        if text_size("\n".join(lines), _TYPE)[0] <= 0.96 * room:
            return lines
    return []


def _write(axes: Axes, lines: list[str], x: float, y: float, colour: str) -> float:
    for line in lines:
        axes.text(x, y, line, size=_TYPE, color=colour, va="center")
        y += _LINE
    return y
