"""A graph on a grid, as hand-made semantic maps are: short edges, few crossings, and none through a box."""

from collections.abc import Mapping, Sequence

import networkx as nx
import numpy as np

# Columns are half a box apart, so that rows can be staggered. A box reaches this far from its middle, in those units.
_REACH = np.array([0.92, 0.4])
_CROSSING, _THROUGH_BOX, _OFF_AXIS = 5.0, 20.0, 0.25
_CANDIDATES = 72
# What a node must gain to leave the place where a reader last saw it.
_WORTH_MOVING = 0.7


def grid_layout(
    size: int,
    edges: Sequence[tuple[int, int]],
    columns: int,
    *,
    seed: int = 0,
    near: Mapping[int, tuple[float, float]] | None = None,
    most_rows: int | None = None,
) -> np.ndarray:
    """Return each node's (half-column, row), from 0. Nodes of one row are at least two half-columns apart.

    ``near`` gives the places that nodes had before. If most have one, that layout is only mended.
    """
    rows = max(2, min(int(np.ceil(2 * size / columns)), most_rows or 2 * size))
    cells = np.array([(x, y) for y in range(rows) for x in range(2 * columns - 1)], dtype=float)
    pairs = np.array(edges, dtype=int).reshape(-1, 2)
    chance = np.random.default_rng(seed)
    # The effort is counted in moves, not seconds, so that the picture is the same on every machine.
    moves = min(7000, 260 * size) if len(pairs) < 100 else 12 * size
    starts = 4 if size <= 24 else 2 if size <= 60 else 1
    if near and 2 * len(near) > size:
        tries = [_mended(size, near, pairs, cells)]
    else:
        spread = (_spread(size, pairs, cells, chance) for _ in range(starts))
        tries = [_annealed(places, pairs, cells, moves // starts, chance) for places in spread]
    places = min(tries, key=lambda found: sum(_cost(at, found[at, None], found, pairs)[0] for at in range(size)))
    places[:, 0] -= places[:, 0].min()
    places[:, 1] = np.unique(places[:, 1], return_inverse=True)[1]
    return places


def _spread(size: int, pairs: np.ndarray, cells: np.ndarray, chance: np.random.Generator) -> np.ndarray:
    """Start from a drawing whose distances follow the graph's (Kamada and Kawai), snapped to whole columns."""
    from scipy.optimize import linear_sum_assignment

    graph = nx.empty_graph(size)
    graph.add_edges_from(pairs.tolist())
    steps = nx.floyd_warshall_numpy(graph)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
    start = dict(enumerate(chance.normal(size=(size, 2))))
    points = np.array(
        list(nx.kamada_kawai_layout(graph, dict(enumerate(dict(enumerate(row)) for row in steps)), start).values())
    )
    points -= points.mean(axis=0)
    extent = cells.max(axis=0)
    points = points @ np.linalg.eigh(points.T @ points)[1][:, :: -1 if extent[0] >= 2 * extent[1] else 1]
    points = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9) * extent
    whole = cells[cells[:, 0] % 2 == 0]
    return whole[linear_sum_assignment((((points[:, None] - whole) * [0.5, 1]) ** 2).sum(axis=2))[1]]


def _annealed(
    places: np.ndarray, pairs: np.ndarray, cells: np.ndarray, moves: int, chance: np.random.Generator
) -> np.ndarray:
    """Move one node at a time to a free cell, chosen the more surely for its cost as the search cools."""
    size = len(places)
    for move, heat in enumerate(np.geomspace(4, 0.06, moves)):
        node = move % size
        free = _free(node, places, cells)
        if len(free) > _CANDIDATES:
            near = np.argsort(abs((free - places[node]) * [0.5, 1]).sum(axis=1), kind="stable")[:_CANDIDATES]
            free = free[near]
        places[node] = free[(_cost(node, free, places, pairs) - heat * chance.gumbel(size=len(free))).argmin()]
    return places


def _mended(size: int, near: Mapping[int, tuple[float, float]], pairs: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """Put new nodes below the rest, and move every node that has a clearly better place."""
    below = max(cells[:, 1].max(), *(row for _, row in near.values())) + 1
    places = np.array([near.get(node, (0, below + node)) for node in range(size)], dtype=float)
    for _ in range(4):
        before = places.copy()
        for node in range(size):
            spots = np.vstack([places[node], _free(node, places, cells)])
            costs = _cost(node, spots, places, pairs)
            costs[0] -= _WORTH_MOVING
            places[node] = spots[costs.argmin()]
        if (places == before).all():
            break
    return places


def _free(node: int, places: np.ndarray, cells: np.ndarray) -> np.ndarray:
    others = np.delete(places, node, axis=0)
    return cells[~((cells[:, 1, None] == others[:, 1]) & (abs(cells[:, 0, None] - others[:, 0]) < 2)).any(axis=1)]


def _cost(node: int, spots: np.ndarray, places: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Return what the node and its edges would cost at each of the spots."""
    own = (pairs == node).any(axis=1)
    neighbours, rest = pairs[own].sum(axis=1) - node, pairs[~own]
    ends, starts, stops = places[neighbours], places[rest[:, 0]], places[rest[:, 1]]
    step = ends - spots[:, None]
    cost = (np.hypot(step[..., 0] * 0.55, step[..., 1]) ** 1.5 + _OFF_AXIS * step.all(axis=2)).sum(axis=1)
    cost += 0.04 * np.hypot(*((spots - places.mean(axis=0)) * [0.5, 1]).T)
    spot, end = spots[:, None, None], ends[:, None]
    crossing = (_side(spot, end, starts) * _side(spot, end, stops) < 0) & (
        _side(starts, stops, spot) * _side(starts, stops, end) < 0
    )
    bystanders = (np.arange(len(places)) != neighbours[:, None]) & (np.arange(len(places)) != node)
    through = (_touches(spot, end, places) & bystanders).sum(axis=(1, 2)) + _touches(starts, stops, spots[:, None]).sum(
        axis=1
    )
    return cost + _CROSSING * crossing.sum(axis=(1, 2)) + _THROUGH_BOX * through


def _side(start: np.ndarray, stop: np.ndarray, point: np.ndarray) -> np.ndarray:
    along, toward = stop - start, point - start
    return along[..., 0] * toward[..., 1] - along[..., 1] * toward[..., 0]


def _touches(start: np.ndarray, stop: np.ndarray, middle: np.ndarray) -> np.ndarray:
    """Tell whether a segment meets the box around a middle."""
    span, off = abs(stop - start), abs(middle - (start + stop) / 2)
    near = (off[..., 0] < span[..., 0] / 2 + _REACH[0]) & (off[..., 1] < span[..., 1] / 2 + _REACH[1])
    return near & (abs(_side(start, stop, middle)) < span[..., 0] * _REACH[1] + span[..., 1] * _REACH[0])
