"""Do ranked questions bring a map nearer to the full table's than random ones?

A third of each table's stated cells are hidden. A fifth of those are then asked, in rounds of five.
Run with FRAMEKIT_TEST_DATA set.
"""

import os
import time
from pathlib import Path

import numpy as np

from framekit.maps import infer_map
from framekit.speakers import rank_gaps
from framekit.table import Table, read_table

TABLES = ["mlext/smooth.tsv", "mlext/thick.tsv", "classic/indefinites.tsv"]
SEEDS, ROUND = 5, 5


def compare(full, seed):
    """Return the edges that differ from the full map: before asking, after random questions, after ranked ones."""

    def table(answers):
        return Table.from_answers(full.lexemes, full.contexts, answers)

    def edges(answers):
        return {edge[:2] for edge in infer_map(table(answers), seconds=2, resamples=0).edges}

    truth, chance = full.answers(), np.random.default_rng(seed)
    stated = chance.permutation(np.argwhere(~np.isnan(truth)))
    hidden = [tuple(cell) for cell in stated[: len(stated) // 3].tolist()]
    budget = len(hidden) // 5
    before = truth.copy()
    before[tuple(zip(*hidden, strict=True))] = np.nan
    at_random, ranked = before.copy(), before.copy()
    for cell in hidden[:budget]:
        at_random[cell] = truth[cell]
    frames = [context.name for context in full.contexts]
    for asked in range(0, budget, ROUND):
        cells = [(full.lexemes.index(gap[:2]), frames.index(gap.frame)) for gap in rank_gaps(table(ranked))]
        for cell in [cell for cell in cells if not np.isnan(truth[cell])][: min(ROUND, budget - asked)]:
            ranked[cell] = truth[cell]
    target = edges(truth)
    return budget, len(target), *(len(edges(answers) ^ target) for answers in (before, at_random, ranked))


if __name__ == "__main__":
    print("table\tquestions\tedges\twrong before\tafter random\tafter ranked\tCPU s")
    for name in TABLES:
        start, full = time.process_time(), read_table(Path(os.environ["FRAMEKIT_TEST_DATA"]) / "typology" / name)
        means = np.mean([compare(full, seed) for seed in range(SEEDS)], axis=0)
        print(name, *(f"{mean:.1f}" for mean in means), f"{time.process_time() - start:.0f}", sep="\t", flush=True)
