"""Finding a minimum map, and checking a given one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from framekit.core.bits import Bits
from framekit.core.table import Table
from framekit.errors import FramekitError, did_you_mean
from framekit.maps.connectivity import (
    Edge,
    Need,
    adjacency,
    clock,
    colexified,
    distinct,
    lexeme_needs,
    pieces,
    replacements,
    seldom_asked,
    wander,
)
from framekit.maps.exact import Solver
from framekit.maps.semantic_map import MapEdge, SemanticMap
from framekit.maps.strength import closeness, jaccard, with_last_resort
from framekit.maps.support import with_support
from framekit.progress import log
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
) -> SemanticMap:
    """Join frames by as few edges as will leave no lexeme in pieces.

    An edge joins frames that some lexeme covers together. A lexeme's path may pass through a frame that is unknown for
    it, if ``through_unknown`` and if half of the lexemes have an answer there. Of the minimum maps, the one whose edges
    have the greatest sum of :func:`~framekit.maps.strength.closeness` is taken; where that ties too, frames that stand
    close in the table are joined. The search stops after ``seconds`` of processor time with the best map found.

    >>> from framekit.table import Context, Lexeme
    >>> words = [Lexeme("German", "scharf"), Lexeme("German", "spitz")]
    >>> frames = [Context("edge"), Context("shape"), Context("point")]
    >>> [edge[:3] for edge in infer_map(Table.from_answers(words, frames, [[1, 0, 1], [0, 1, 1]])).edges]
    [('edge', 'point', 'necessary'), ('shape', 'point', 'necessary')]
    """
    if not seconds >= 0 or resamples < 0 or seed < 0:
        raise FramekitError("seconds, resamples and seed must be 0 or more.")
    bits = _checked(Bits(table, by_frame=by_frame))
    seldom = seldom_asked(bits.undecided, len(bits.lexemes))
    needs = lexeme_needs(bits, closed=seldom if through_unknown else _ALL)
    deadline = clock() + seconds
    places = np.arange(len(bits.frames))
    nearness = 1 / np.maximum(abs(places[:, None] - places), 1)
    solver = Solver(distinct(needs), with_last_resort(closeness(bits.answers), nearness))
    edges, bound, finished = solver.minimum(deadline)
    if not finished and bound == len(edges):
        log.warning("The map is a minimum, but time ran out while ties were broken. Raise --seconds for the strongest.")
    status = _necessity(solver, edges, max(deadline, clock() + seconds / 10), minimal=bound == len(edges))
    found = replace(_described(bits, needs, edges, status), seldom_asked=bits.frames_in(seldom * through_unknown))
    return replace(with_support(found, needs, edges, resamples, seed, seconds), bound=bound)


def check_map(
    table: Table,
    edges: Iterable[tuple[str, str]],
    *,
    through_unknown: bool = True,
    by_frame: bool = True,
) -> SemanticMap:
    """Test a map, given as pairs of frames, against a table. The result names the lexemes that violate it."""
    bits = _checked(Bits(table, by_frame=by_frame))
    needs = lexeme_needs(bits, closed=0 if through_unknown else _ALL)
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
    return _described(bits, needs, given, status)


def _checked(bits: Bits) -> Bits:
    size = len(distinct(lexeme_needs(bits)))
    if len(bits.frames) > MAX_FRAMES or size * len(bits.frames) ** 2 > MAX_WORK:
        raise FramekitError(
            f"{len(bits.frames):,} frames and {size:,} distinct lexemes are too many for a map. The limits are "
            f"{MAX_FRAMES} frames, and {MAX_WORK:,} for lexemes × frames². Choose a field, or give --frames."
        )
    return bits


def _necessity(solver: Solver, edges: list[Edge], deadline: float, *, minimal: bool) -> dict[Edge, str]:
    """Tell of each edge whether some map as small does without it: by swaps if possible, else by solving."""
    neighbours = adjacency(edges, solver.size)
    forced = {need.within for need in solver.needs}
    status = {edge: "necessary" for edge in edges if 1 << edge[0] | 1 << edge[1] in forced}
    status |= {edge: "choice" for edge in edges if replacements(edge, solver.needs, neighbours, solver.allowed)}
    for visited in wander(edges, solver.needs, solver.allowed, 30 * (len(status) < len(edges)), deadline):
        status |= dict.fromkeys(set(edges).difference(visited), "choice")
    for edge in edges:
        if edge not in status:
            try:
                other = solver.avoiding(edge, len(edges), deadline if minimal else 0)
            except TimeoutError:
                status[edge] = "undecided"
            else:
                status |= {edge: "necessary"} if other is None else dict.fromkeys(set(edges) - set(other), "choice")
    return status


def _described(bits: Bits, needs: Sequence[Need], edges: list[Edge], status: dict[Edge, str]) -> SemanticMap:
    neighbours = adjacency(edges, len(bits.frames))
    strength = jaccard(bits.answers)
    described, demands = [], distinct(needs)
    allowed = colexified(demands, len(bits.frames))
    for edge in edges:
        swaps = replacements(edge, demands, neighbours, allowed) if status[edge] == "choice" else None
        best_first = sorted(swaps or [], key=lambda swap: -strength[swap])
        described.append(
            MapEdge(
                bits.frames[edge[0]],
                bits.frames[edge[1]],
                status[edge],
                None,
                float(strength[edge]),
                (bits.users[edge[0]] & bits.users[edge[1]]).bit_count(),
                tuple((bits.frames[one], bits.frames[other]) for one, other in best_first),
                bits.count_families(bits.users[edge[0]] & bits.users[edge[1]]),
            )
        )
    violations, through_unknown = {}, []
    for lexeme, need in zip(bits.lexemes, needs, strict=True):
        if (parts := pieces(need, neighbours))[1:]:
            violations[lexeme] = [bits.frames_in(part & need.frames) for part in parts]
        elif pieces(Need(need.frames, need.frames), neighbours)[1:]:
            through_unknown.append(lexeme)
    return SemanticMap(bits, described, violations=violations, through_unknown=through_unknown)
