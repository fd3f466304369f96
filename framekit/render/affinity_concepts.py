"""Pictures of concepts' affinity: their forms in two dimensions, the kinship profile, and bars for groups."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from framekit.affinity.measures import Affinity, Group
from framekit.render.colours import INK, MUTED, PALETTE
from framekit.render.figures import style
from framekit.render.point_labels import label_points

#: The order of the paper's figure 3, by distance from ego.
KIN = (
    ("daughter", "sister", "mother", "grandmother", "aunt"),
    ("son", "brother", "father", "grandfather", "uncle"),
)


def draw_forms(affinity: Affinity, concepts: Sequence[str]) -> Figure:
    """Draw the forms of each concept around their centroid. Rings mark the cosine with it, on one scale for all."""
    rows = [affinity.index(name) for name in concepts]
    across = min(len(rows), 3)
    down = -(-len(rows) // across)
    with style():
        figure = Figure(figsize=(4.8 * across, 5.1 * down))
        panels = figure.subplots(down, across, squeeze=False).ravel()
        figure.subplots_adjust(left=0.01, right=0.99, bottom=0.01, top=1 - 0.09 / down, wspace=0.02, hspace=0.12)
        for axes in panels:
            axes.set(xlim=(-1.1, 1.1), ylim=(-1.1, 1.1), aspect="equal")
            axes.set_axis_off()
        for at, (axes, row) in enumerate(zip(panels, rows, strict=False)):
            present, colour = np.flatnonzero(affinity.present[row]), PALETTE[at % len(PALETTE)]
            points = _around_centroid(affinity.vectors[row, present])
            turn = np.linspace(0, 2 * np.pi, 200)
            rings = {cosine: 2 * np.arccos(cosine) / np.pi for cosine in (0.8, 0.6, 0.4, 0.2)}
            for cosine, radius in rings.items():
                axes.plot(radius * np.cos(turn), radius * np.sin(turn), color="#E4E8EC", linewidth=0.7, zorder=0)
                axes.text(0, -radius, f"{cosine}", color=MUTED, size=6, ha="center", va="center", alpha=0.7)
            axes.plot(0, 0, "+", color=MUTED)
            axes.text(0, -1, "rings: cosine with the centroid", color=MUTED, size=7, ha="center")
            axes.scatter(*points.T, s=22, color=colour, zorder=3)
            axes.set_title(
                f"{affinity.concepts[row].gloss}: SemAff {affinity.semaff[row]:.3f}, excess {affinity.excess[row]:+.2f}"
            )
            axes.apply_aspect()
            labels = [f"{affinity.spelt(row)[column]} ({affinity.languages[column]})" for column in present.tolist()]
            marks = [(x, -radius) for radius in rings.values() for x in (-0.03, 0.03)]
            label_points(axes, points, labels, size=7.5, clearance=3, avoid=marks)
    return figure


def _around_centroid(vectors: np.ndarray) -> np.ndarray:
    """Keep each form's true angle from the centroid, which SemAff measures, and its bearing on the principal axes."""
    centroid = vectors.mean(axis=0) / max(float(np.linalg.norm(vectors.mean(axis=0))), 1e-9)
    cosines = np.clip(vectors @ centroid, -1, 1)
    left, values, _ = np.linalg.svd(vectors - np.outer(cosines, centroid), full_matrices=False)
    plane = left[:, :2] * values[:2] * np.where(left[0, :2] < 0, -1, 1)
    bearings = np.arctan2(plane[:, -1], plane[:, 0])
    return (
        np.column_stack([np.cos(bearings), np.sin(bearings)])
        * np.minimum(2 * np.arccos(cosines) / np.pi, 1.05)[:, None]
    )


def draw_kinship(affinity: Affinity) -> Figure | None:
    """Draw the SemAff of female and male kin terms; None if the word list has fewer than four of them."""
    rows = [[affinity.find(name) for name in side] for side in KIN]
    values = np.array([[np.nan if row is None else affinity.semaff[row] for row in side] for side in rows])
    if np.isfinite(values).sum() < 4:
        return None
    with style():
        figure = Figure(figsize=(6, 3.4), layout="constrained")
        axes = figure.subplots()
        for side, label, marker in zip(values, ("female", "male"), "os", strict=True):
            axes.plot(side, marker=marker, label=label)
        axes.axhline(affinity.semaff.mean(), color=MUTED, linestyle=":", linewidth=1, label="all concepts")
        axes.set_xticks(range(len(KIN[0])), ["\n".join(pair) for pair in zip(*KIN, strict=True)])
        axes.set(ylabel="SemAff", xlabel="further from ego →")
        figure.legend(loc="outside upper center", ncols=3)
    return figure


def draw_groups(groups: Sequence[Group]) -> Figure:
    """Draw the mean SemAff of domains or parts of speech, with 95% intervals and the two controls."""
    names, sizes, means, _, lows, highs, controls, excesses = (np.array(column) for column in zip(*groups, strict=True))
    with style():
        figure = Figure(figsize=(6.5, 1.1 + 0.22 * len(groups)), layout="constrained")
        axes, places = figure.subplots(), np.arange(len(groups))
        axes.barh(places, means, height=0.72, color=PALETTE[5], label="mean")
        axes.errorbar(means, places, xerr=(means - lows, highs - means), fmt="none", color=INK, label="95% interval")
        axes.plot(controls, places, "|", color=PALETTE[1], markersize=10, markeredgewidth=2, label="shuffled control")
        axes.plot(means - excesses, places, "d", color=PALETTE[2], markersize=4, label="words as frequent")
        axes.set_yticks(places, [f"{group_label(name)} ({size})" for name, size in zip(names, sizes, strict=True)])
        axes.set(xlabel="SemAff", ylim=(len(groups) - 0.4, -0.6))
        figure.legend(loc="outside upper center", ncols=4)
    return figure


def group_label(name: str) -> str:
    return name.replace("_", " ")
