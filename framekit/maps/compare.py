"""A map beside the colexifications of CLICS 4 (Tjuka, Forkel, Rzymski and List 2025), or beside another map."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from framekit.catalogues.concepticon import concept_id, find_concept
from framekit.catalogues.languages import with_glottolog
from framekit.catalogues.suggestions import BY_NAME, Suggestions, suggest_concepts
from framekit.core.bits import Bits
from framekit.core.context import Context
from framekit.errors import FramekitError
from framekit.files import StrPath, takes_encoding
from framekit.maps.networks import Network, read_network
from framekit.maps.semantic_map import SemanticMap
from framekit.table.sheets import write_rows
from framekit.text import name_key


class ComparedEdge(NamedTuple):
    """Two frames, and in how many families a word covers both: here, and there if the other side tells."""

    source: str
    target: str
    our_families: int
    their_families: int | None


@dataclass(frozen=True)
class Comparison:
    """The edges among the frames that both sides have, those of the most families first.

    ``matched`` gives each such frame its name there; those found ``by_name`` state no concept. The others are
    ``missing``, each with the reason. Our edges that touch them, or join two frames of one concept, are
    ``not_compared``.
    """

    other: str
    shared: list[ComparedEdge]
    ours_only: list[ComparedEdge]
    theirs_only: list[ComparedEdge]
    not_compared: list[ComparedEdge]
    matched: dict[str, str]
    by_name: list[str]
    missing: dict[str, str]

    def groups(self) -> dict[str, list[ComparedEdge]]:
        return {name: getattr(self, name) for name in ("shared", "ours_only", "theirs_only", "not_compared")}

    def verdict(self) -> str:
        """Say in a sentence how the two agree."""
        counts = ", ".join(f"{len(edges)} {name.replace('_', ' ')}" for name, edges in self.groups().items())
        frames = f"{len(self.matched)} of {len(self.matched) + len(self.missing)} frames"
        return f"Compared with {self.other}, which has {frames}. Edges: {counts}."

    def summary(self) -> dict[str, Any]:
        """Return all of it, ready for JSON."""
        return vars(self) | {name: [edge._asdict() for edge in edges] for name, edges in self.groups().items()}


@takes_encoding
def compare_map(
    semantic_map: SemanticMap, other: StrPath | Network, *, min_families: int = 1, encoding: str | None = None
) -> Comparison:
    """Sort a map's edges, and those of ``other`` between the same frames, into shared, ours only and theirs only.

    ``other`` is CLICS 4 (its colexifications, their folder, or ``"clics4"`` once fetched) or a map's edge list. A frame
    is found there by the concept that the table states for it, or by its very name; never by a suggestion. Their
    edges of fewer than ``min_families`` families do not count.
    """
    if min_families < 1:
        raise FramekitError("min_families must be 1 or more.")
    network = other if isinstance(other, Network) else read_network(other)
    table = semantic_map.bits.table
    bits = semantic_map.bits if table.families else Bits(with_glottolog(table), by_frame=False)
    nodes = {name_key(node): node for pair in network.edges for node in pair}
    suggested = {one.frame: one for one in suggest_concepts(table)} if network.is_clics else {}
    about = {one.id: suggested.get(one.frame or one.id) for one in table.contexts}
    found = {one.id: _node(one, nodes, about[one.id]) for one in table.contexts}
    matched = {frame: node for frame, node in found.items() if node}
    ours = {frozenset(edge[:2]) for edge in semantic_map.edges}
    groups: list[list[ComparedEdge]] = [[], [], [], []]
    shared, ours_only, theirs_only, not_compared = groups
    for (source, these), (target, those) in combinations(zip(bits.frames, bits.users, strict=True), 2):
        pair = frozenset((found[source], found[target]))
        comparable = len(pair - {""}) == 2
        families = network.edges.get(pair, 0 if comparable and network.is_clics else None)
        is_theirs = comparable and pair in network.edges and (families is None or families >= min_families)
        if frozenset((source, target)) in ours:
            group = shared if is_theirs else ours_only if comparable else not_compared
        elif is_theirs:
            group = theirs_only
        else:
            continue
        count = bits.count_families(these & those) or len(bits.languages_in(these & those))
        group.append(ComparedEdge(source, target, count, families))
    for group in groups:
        group.sort(key=lambda edge: (-(edge.their_families or 0), -edge.our_families))
    missing = {frame: _why_missing(about[frame]) for frame in found if frame not in matched}
    by_name = [one.id for one in table.contexts if one.id in matched and network.is_clics and not one.concepticon]
    return Comparison(network.name, shared, ours_only, theirs_only, not_compared, matched, by_name, missing)


def write_comparison(comparison: Comparison, path: StrPath) -> None:
    """Write a row an edge, and then a row for each frame that the other side lacks."""
    rows: list[list[object]] = [
        [name.replace("_", " "), *edge, ""] for name, edges in comparison.groups().items() for edge in edges
    ]
    rows += [["no concept there", frame, "", None, None, why] for frame, why in comparison.missing.items()]
    write_rows(path, ["kind", *ComparedEdge._fields, "note"], rows)


def _node(frame: Context, nodes: dict[str, str], in_clics: Suggestions | None) -> str:
    stated = concept_id(frame.concepticon, of=frame.id)
    # The frame 'knife' of the field 'sharp' is not CLICS's KNIFE.
    is_its_name = not in_clics or (not stated and (frame.id.isupper() or in_clics.reason == BY_NAME))
    concept = find_concept(stated)
    renewed = find_concept(concept.replacement) if concept else None
    names = [frame.id * is_its_name, stated, *(one.gloss for one in (concept, renewed) if one)]
    return next(filter(None, (nodes.get(name_key(name)) for name in names)), "")


def _why_missing(in_clics: Suggestions | None) -> str:
    if not in_clics:
        return "no edge there names it"
    named = find_concept(in_clics.frame) if in_clics.reason == BY_NAME else None
    if concept := find_concept(in_clics.stated) or in_clics.stated or named:
        return f"CLICS has no colexification of {concept}"
    return "no concept is stated" + f"; perhaps {' or '.join(map(str, in_clics.suggested))}" * bool(in_clics.suggested)
