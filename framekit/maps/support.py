"""How often a map's edges come back when its languages are resampled."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from framekit.core.lexeme import Lexeme
from framekit.maps.connectivity import Demands, Edge, Need
from framekit.maps.greedy import greedy_maps
from framekit.maps.ordered import Ordered
from framekit.maps.strength import closeness, with_last_resort
from framekit.maps.work import Work
from framekit.progress import log, track

_STEPS_A_SECOND = 650_000
_FEWEST = 20  # draws that mean anything
_BATCH = 250_000  # cells of the draws that are mapped together
_FEW_UNITS, _POOL, _ROUND = 8, 20, 200
#: How often each unit is drawn.
Times = tuple[int, ...]


class Support(NamedTuple):
    """In how many of the ``draws`` of families, languages or lexemes each edge was ``seen``."""

    seen: Counter[Edge]
    draws: int = 0
    unit: str = "languages"


def resample(
    table: Ordered, families: Mapping[str, str], needs: Sequence[Need], resamples: int, seed: int, seconds: float
) -> Support:
    """Draw families, or else languages, with replacement, and map each draw by the quick method."""
    if not resamples:
        return Support(Counter())
    answers = table.answers
    demands, (unit, unit_of) = Demands(needs, answers.shape[1]), _units(table.lexemes, families)
    place = {need: at for at, need in enumerate(demands.needs)}
    need_of = np.array([place.get(need, -1) for need in needs])
    chance, work = np.random.default_rng(seed), Work(budget := seconds * _STEPS_A_SECOND)
    batch = 1 + _BATCH // (demands.size * max(demands.size, len(place)))
    waiting = iter(track(_draws(int(unit_of.max()) + 1, resamples, chance), "Resampling", total=resamples))
    seen: Counter[Edge] = Counter()
    draws, fewest = 0, min(_FEWEST, resamples)

    @lru_cache(1)
    def close(times: Times) -> np.ndarray:
        work.spend(300 + answers.size / 20 + demands.size**2 / 4)
        return closeness(answers.repeat(np.take(times, unit_of), axis=0))

    while work.left > 0 and (budget - work.left) * fewest <= budget * draws and (some := list(islice(waiting, batch))):
        some.sort()
        drawn = np.zeros((len(some), len(place) + 1), dtype=bool)
        maps, rows = np.array([times for times, _ in some])[:, unit_of].nonzero()
        drawn[maps, need_of[rows]] = True
        # Ties fall at random here, so that an arbitrary choice does not look well supported.
        noise = chance.random((len(some), demands.size, demands.size))
        strengths = with_last_resort(np.array([close(times) for times, _ in some]), (noise + noise.swapaxes(1, 2)) / 2)
        work.spend(noise.size / 10)
        graphs = greedy_maps(demands, drawn[:, :-1], strengths, work)
        for graph, strength, (_, count) in zip(graphs, strengths, some, strict=True):
            seen.update(graph.improved(strength.tolist(), once=True) * count)
            draws += count
    if draws < resamples:
        draws *= draws >= fewest
        log.warning(f"A table of this size gets {draws} of {resamples} resamples. Raise --seconds for more.")
    return Support(seen, draws, unit)


def _draws(units: int, resamples: int, chance: np.random.Generator) -> Iterator[tuple[Times, int]]:
    """Yield draws, each with the number of resamples that it stands for.

    Of few units, the same draws come again and again. They are then taken at even steps through a larger, sorted pool,
    so that each comes about as often as it should. That gains more accuracy than is lost by mapping two alike as one.
    """
    pool = _POOL if units <= _FEW_UNITS else 1
    for start in range(0, resamples, _ROUND):
        many = chance.multinomial(units, np.full(units, 1 / units), pool * min(_ROUND, resamples - start))
        counts = Counter(map(tuple, many[np.lexsort(many.T)][chance.integers(pool) :: pool].tolist()))
        draws = [(times, min(left, 2)) for times, count in counts.items() for left in range(count, 0, -2)]
        yield from (draws[at] for at in chance.permutation(len(draws)))


def _units(lexemes: Sequence[Lexeme], families: Mapping[str, str]) -> tuple[str, np.ndarray]:
    """Return what is drawn, and for each lexeme the number of its unit, in the order of their names."""
    units = {
        "families": [families.get(language, f"{language} alone") for language, _ in lexemes] if families else [],
        "languages": [language or f"{form} alone" for language, form in lexemes] * any(one.language for one in lexemes),
        "lexemes": list(map(str, lexemes)),
    }
    resampled = next((name for name, labels in units.items() if len(set(labels)) > 1), "lexemes")
    return resampled, np.unique(units[resampled], return_inverse=True)[1]
