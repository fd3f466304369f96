"""Lattice counts and speed beside the concepts package, and maps beside the published ones.

FRAMEKIT_TEST_DATA=... python tests/benchmarks/lattice.py
"""

import os
import sys
import time
from dataclasses import replace
from pathlib import Path

import concepts
import numpy as np

from framekit.maps import infer_map, read_edges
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
        orders = (np.random.default_rng(seed).permutation(len(table.contexts)) for seed in range(5))
        shuffled = [
            f1(replace(table, contexts=tuple(table.contexts[at] for at in order)), published) for order in orders
        ]
        print(f"{name:22} F1 {f1(table, published):.3f}, with its columns shuffled {np.mean(shuffled):.3f}")


if __name__ == "__main__":
    passed = lattices()
    maps()
    sys.exit(not passed)
