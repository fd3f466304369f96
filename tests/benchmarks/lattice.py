"""Lattice counts and speed beside the concepts package, and maps beside published and planted ones.

FRAMEKIT_TEST_DATA=... python tests/benchmarks/lattice.py
"""

import os
import sys
import time
from dataclasses import replace
from pathlib import Path

import concepts
import numpy as np

from framekit.core.bits import pack
from framekit.maps import infer_map, read_edges
from framekit.maps.connectivity import Need, distinct
from framekit.maps.exact import Solver
from framekit.maps.strength import closeness, jaccard, with_last_resort
from framekit.table import read_table
from framekit.table.sheets import read_records
from framekit.typology import build_lattice

DATA = Path(os.environ["FRAMEKIT_TEST_DATA"]) / "typology"


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def ours(path):
    lattice = build_lattice(read_table(path))
    return (len(lattice.concepts), len(lattice.covers)) if lattice.complete else None


def peer(path):
    lattice = concepts.load_cxt(path, encoding="utf-8").lattice
    return len(lattice), sum(len(concept.lower_neighbors) for concept in lattice)


def lattices():
    passed = True
    for record in read_records(DATA / "contexts/counts.tsv", ["file"]):
        path = DATA / "contexts" / record["file"]
        counts, seconds = timed(lambda path=path: ours(path))
        passed &= counts == (record.integer("concepts"), record.integer("cover_edges"))
        print(f"{path.stem:22} {counts!s:20} {seconds:6.3f} s", end="")
        if path.stem in ("bob-ross", "segments"):
            theirs, slower = timed(lambda path=path: peer(path))
            passed &= theirs == counts and slower >= 50 * seconds
            print(f"   concepts {slower:.1f} s: {slower / seconds:.0f} times as long", end="")
        print()
    print("microroles stops after {1:.1f} s".format(*timed(lambda: ours(DATA / "classic/microroles.tsv"))))
    return passed


def f1(table, published):
    found = {frozenset(edge[:2]) for edge in infer_map(table, seconds=300, resamples=0).edges}
    return 2 * len(found & published) / (len(found) + len(published))


def maps():
    for name in ("indefinites", "supplement_adverbs", "breathe", "ditransitives"):
        table = read_table(DATA / f"classic/{name}.tsv")
        published = set(map(frozenset, read_edges(DATA / f"classic/{name}.edges.tsv")))
        orders = (np.random.default_rng(seed).permutation(len(table.contexts)) for seed in range(20))
        shuffled = [
            f1(replace(table, contexts=tuple(table.contexts[at] for at in order)), published) for order in orders
        ]
        print(f"{name:22} F1 {f1(table, published):.3f}, with its columns shuffled {np.mean(shuffled):.3f}", end=" ")
        print(f"({min(shuffled):.3f} to {max(shuffled):.3f})")


def planted(chance):
    """Return a tree with a few short cycles, and lexemes that grew along its edges, which differ in strength."""
    size = chance.integers(14, 26)
    joined = np.zeros((size, size))
    for frame in range(1, size):
        joined[frame, chance.integers(frame)] = chance.beta(2, 1.3)
    joined += joined.T
    for one, other in chance.permutation(np.argwhere(np.triu(joined @ joined, 1)))[: chance.integers(4)]:
        joined[one, other] = joined[other, one] = chance.beta(2, 1.3)
    origins = chance.dirichlet(np.ones(size))
    answers = np.zeros((chance.integers(12, 45), size))
    for row in answers:
        row[chance.choice(size, p=origins)] = 1
        for _ in range(chance.integers(1, int(0.6 * size))):
            pull = row @ joined * (1 - row)
            row[chance.choice(size, p=pull / pull.sum())] = 1
    return set(map(tuple, np.argwhere(np.triu(joined)).tolist())), answers


def planted_maps(count=300):
    scores = np.zeros((count, 3))
    for seed in range(count):
        chance = np.random.default_rng(seed)
        true, answers = planted(chance)
        needs = distinct(Need(yes, yes) for yes in pack(answers == 1))
        noise = chance.random((answers.shape[1],) * 2)
        noise = (noise + noise.T) / 2
        for at, strength in enumerate((noise, jaccard(answers), closeness(answers))):
            found = set(Solver(needs, with_last_resort(strength, noise)).minimum(time.thread_time() + 60).edges)
            scores[seed, at] = 2 * len(found & true) / (len(found) + len(true))
    gain = scores[:, 2] - scores[:, 1]
    print("planted maps: F1 by chance {:.3f}, Jaccard {:.3f}, closeness {:.3f}".format(*scores.mean(axis=0)), end="")
    print(f" (gain {gain.mean():.4f} ± {gain.std() / count**0.5:.4f})")


if __name__ == "__main__":
    passed = lattices()
    maps()
    planted_maps()
    sys.exit(not passed)
