"""How often a map's edges come back when its languages are resampled."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from framekit.maps.connectivity import Edge, Need, distinct, greedy_map, greedy_work
from framekit.maps.semantic_map import SemanticMap
from framekit.maps.strength import closeness, with_last_resort
from framekit.progress import log, track

# Work is counted, not timed, so that support is the same on every machine.
_WORK_A_SECOND = 2_000_000
_FEWEST = 20  # draws that mean anything


def with_support(
    found: SemanticMap, needs: Sequence[Need], edges: list[Edge], resamples: int, seed: int, seconds: float
) -> SemanticMap:
    """Draw families, or else languages, with replacement, and map each draw by the quick method."""
    bits, families = found.bits, found.bits.table.families
    affordable = int(min(resamples, seconds * _WORK_A_SECOND / greedy_work(distinct(needs), len(bits.frames))))
    if edges and affordable < resamples:
        affordable *= affordable >= _FEWEST
        log.warning(f"A table of this size gets {affordable} of {resamples} resamples. Raise --seconds for more.")
    if not (edges and affordable):
        return found
    units = {
        "families": [families.get(language, f"{language} alone") for language, _ in bits.lexemes] if families else [],
        "languages": [language or f"{form} alone" for language, form in bits.lexemes] * any(bits.table.languages),
        "lexemes": list(map(str, bits.lexemes)),
    }
    resampled = next((name for name, labels in units.items() if len(set(labels)) > 1), "lexemes")
    names, unit_of = np.unique(units[resampled], return_inverse=True)
    chance = np.random.default_rng(seed)
    seen: Counter[Edge] = Counter()
    for _ in track(range(affordable), "Resampling"):
        times = np.bincount(chance.integers(len(names), size=len(names)), minlength=len(names))
        rows = np.repeat(np.arange(len(unit_of)), times[unit_of]).tolist()
        # Ties fall at random here, so that an arbitrary choice does not look well supported.
        noise = chance.random((len(bits.frames),) * 2)
        strength = with_last_resort(closeness(bits.answers[rows]), (noise + noise.T) / 2)
        seen.update(greedy_map(distinct(needs[at] for at in rows), strength))
    supported = [one._replace(support=seen[edge] / affordable) for one, edge in zip(found.edges, edges, strict=True)]
    return replace(found, edges=supported, resamples=affordable, resampled=resampled)
