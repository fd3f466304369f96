"""Finding a minimum map, and checking a given one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from framekit.core.bits import Bits
from framekit.core.table import Table
from framekit.errors import FramekitError, did_you_mean
from framekit.maps.connectivity import Demands, Edge, Need, adjacency, distinct, lexeme_needs, pieces, seldom_asked
from framekit.maps.ordered import Ordered
from framekit.maps.search import smallest_maps
from framekit.maps.semantic_map import MapEdge, SemanticMap
from framekit.maps.strength import closeness, jaccard, preference
from framekit.maps.support import resample
from framekit.maps.swaps import Graph
from framekit.text import name_key

MAX_FRAMES = 400
MAX_WORK = 50_000_000  # distinct lexemes times frames squared
_ALL = -1  # every frame, as a bit set


def infer_map(
    table: Table,
    *,
    seconds: float = 10,
    resamples: int = 200,
    seed: int = 0,
    through_unknown: bool = True,
    by_frame: bool = True,
    likeness: Mapping[tuple[str, str], float] | None = None,
) -> SemanticMap:
    """Join frames by as few edges as will leave no lexeme in pieces.

    An edge joins frames that some lexeme covers together. A lexeme's path may pass through a frame that is unknown for
    it, if ``through_unknown`` and if half of the lexemes have an answer there. Each edge gets its share among the maps
    that are as small, and of these the one with the most usual and the closest edges is returned. ``likeness`` says how
    alike pairs of frames are on other evidence, as ``frame_likeness`` does, and has a say in that choice.

    ``seconds`` is a budget of counted work, not of time. The result depends neither on the machine's speed nor on the
    order of the table's rows and columns.

    >>> from framekit.table import Context, Lexeme
    >>> words = [Lexeme("German", "scharf"), Lexeme("German", "spitz")]
    >>> frames = [Context("edge"), Context("shape"), Context("point")]
    >>> [edge[:3] for edge in infer_map(Table.from_answers(words, frames, [[1, 0, 1], [0, 1, 1]])).edges]
    [('edge', 'point', 'necessary'), ('shape', 'point', 'necessary')]
    """
    if not seconds >= 0 or resamples < 0 or seed < 0:
        raise FramekitError("seconds, resamples and seed must be 0 or more.")
    bits = _checked(Bits(table, by_frame=by_frame))
    ordered = Ordered(bits)
    order, answers, rows = ordered.columns, ordered.answers, ordered.needs(ordered.seldom if through_unknown else _ALL)
    demands, close = Demands(rows, len(order)), closeness(answers)
    smallest = smallest_maps(demands, close, seconds)
    shares, alike = smallest.shares(), _likeness(ordered.frames, likeness or {})
    edges = smallest.best(preference(close, shares, alike), seconds)
    support = resample(ordered, bits.table.families, rows, resamples * bool(edges), seed, seconds)
    graph, strength = Graph(demands, edges), jaccard(answers)

    def placed(edge: Edge) -> Edge:
        return min(order[edge[0]], order[edge[1]]), max(order[edge[0]], order[edge[1]])

    described = []
    for edge in sorted(edges, key=placed):
        swaps = sorted(graph.options(edge), key=lambda one: -strength[one])
        share = None if shares is None else min(max(round(float(shares[edge]), 2), 0.01), 0.99)
        status = "choice" if swaps or edge not in smallest.walk.constant else "undecided"
        if edge in smallest.necessary:
            status, share = "necessary", 1.0
        described.append(
            _edge(bits, placed(edge), status, strength[edge])._replace(
                support=support.seen[edge] / support.draws if support.draws else None,
                alternatives=tuple((bits.frames[one], bits.frames[other]) for one, other in map(placed, swaps)),
                share=share,
            )
        )
    seldom = seldom_asked(bits.undecided, len(bits.lexemes))
    needs = lexeme_needs(bits.yes, bits.unknown, closed=seldom if through_unknown else _ALL)
    return replace(
        _described(bits, needs, list(map(placed, edges)), described),
        bound=smallest.bound,
        seldom_asked=bits.frames_in(seldom * through_unknown),
        resamples=support.draws,
        resampled=support.unit,
    )


def check_map(
    table: Table,
    edges: Iterable[tuple[str, str]],
    *,
    through_unknown: bool = True,
    by_frame: bool = True,
) -> SemanticMap:
    """Test a map, given as pairs of frames, against a table. The result names the lexemes that violate it."""
    bits = _checked(Bits(table, by_frame=by_frame))
    needs = lexeme_needs(bits.yes, bits.unknown, closed=0 if through_unknown else _ALL)
    places = {name_key(frame): at for at, frame in enumerate(bits.frames)} | {f: at for at, f in enumerate(bits.frames)}

    def place(frame: str) -> int:
        if (at := places.get(frame, places.get(name_key(frame)))) is None:
            raise FramekitError(f"The map's frame {frame!r} is not in the table.{did_you_mean(frame, bits.frames)}")
        return at

    ends = [(place(source), place(target)) for source, target in edges]
    given = sorted({(min(pair), max(pair)) for pair in ends if pair[0] != pair[1]})

    demands = distinct(needs)

    def splits(edges: list[Edge]) -> int:
        neighbours = adjacency(edges, len(bits.frames))
        return sum(len(pieces(need, neighbours)) for need in demands)

    whole = splits(given)
    status = {edge: "needed" if splits([e for e in given if e != edge]) > whole else "spare" for edge in given}
    strength = jaccard(bits.answers)
    return _described(bits, needs, given, [_edge(bits, edge, status[edge], strength[edge]) for edge in given])


def _checked(bits: Bits) -> Bits:
    size = len(distinct(lexeme_needs(bits.yes, bits.unknown)))
    if len(bits.frames) > MAX_FRAMES or size * len(bits.frames) ** 2 > MAX_WORK:
        raise FramekitError(
            f"{len(bits.frames):,} frames and {size:,} distinct lexemes are too many for a map. The limits are "
            f"{MAX_FRAMES} frames, and {MAX_WORK:,} for lexemes × frames². Choose a field, or give --frames."
        )
    return bits


def _likeness(frames: list[str], given: Mapping[tuple[str, str], float]) -> np.ndarray:
    """Return the likeness of each pair of frames, or NaN. Frames that the table lacks are passed over."""
    place, alike = {frame: at for at, frame in enumerate(frames)}, np.full((len(frames),) * 2, np.nan)
    for (one, other), value in given.items():
        if one != other and one in place and other in place and np.isfinite(value):
            alike[place[one], place[other]] = value
    return np.fmax(alike, alike.T)


def _edge(bits: Bits, edge: Edge, status: str, strength: float) -> MapEdge:
    source, target, users = bits.frames[edge[0]], bits.frames[edge[1]], bits.users[edge[0]] & bits.users[edge[1]]
    return MapEdge(source, target, status, None, float(strength), users.bit_count(), (), bits.count_families(users))


def _described(bits: Bits, needs: Sequence[Need], edges: list[Edge], described: list[MapEdge]) -> SemanticMap:
    neighbours = adjacency(edges, len(bits.frames))
    violations, through_unknown = {}, []
    for lexeme, need in zip(bits.lexemes, needs, strict=True):
        if (parts := pieces(need, neighbours))[1:]:
            violations[lexeme] = [bits.frames_in(part & need.frames) for part in parts]
        elif pieces(Need(need.frames, need.frames), neighbours)[1:]:
            through_unknown.append(lexeme)
    return SemanticMap(bits, described, violations=violations, through_unknown=through_unknown)
