"""Lattice counts and speed beside the concepts package, and maps beside published and planted ones.

FRAMEKIT_TEST_DATA=... python tests/benchmarks/lattice.py
"""

import os
import sys
import time
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from unittest.mock import patch

import concepts
import numpy as np

from framekit.maps import infer_map, read_edges, strength
from framekit.table import Context, Lexeme, Table, read_table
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


def f1(table, true, **options):
    found = {frozenset(edge[:2]) for edge in infer_map(table, resamples=0, **options).edges}
    return 2 * len(found & true) / (len(found) + len(true))


def maps():
    for name in ("indefinites", "supplement_adverbs", "breathe", "ditransitives"):
        table = read_table(DATA / f"classic/{name}.tsv")
        published = set(map(frozenset, read_edges(DATA / f"classic/{name}.edges.tsv")))
        print(f"{name:22} F1 {f1(table, published):.3f}")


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


def planted_maps(count=60):
    """Score each rule for choosing among minimum maps. Likeness is noise, raised for true edges by some deviations."""
    scores = defaultdict(list)
    for seed in range(count):
        chance = np.random.default_rng(seed)
        edges, answers = planted(chance)
        names = list(map(str, chance.permutation(answers.shape[1])))  # names break ties, and must not tell the tree
        lexemes = [Lexeme(f"L{at}", "w") for at in range(len(answers))]
        table = Table.from_answers(lexemes, list(map(Context, names)), answers.tolist())
        true = {frozenset(names[at] for at in edge) for edge in edges}
        for rule, weight in {"closeness": 0, "consensus": 1000, "both": strength._CONSENSUS}.items():
            with patch.object(strength, "_CONSENSUS", weight):
                scores[rule].append(f1(table, true))
        for signal in (0, 1):
            likeness = {pair: chance.normal() + signal * (frozenset(pair) in true) for pair in combinations(names, 2)}
            scores[f"both, and likeness with a signal of {signal}"].append(f1(table, true, likeness=likeness))
    for rule, own in scores.items():
        error = np.std(np.subtract(own, scores["closeness"])) / count**0.5
        print(f"planted maps, by {rule}: F1 {np.mean(own):.3f} (its difference from closeness ± {error:.3f})")


if __name__ == "__main__":
    passed = lattices()
    maps()
    planted_maps()
    sys.exit(not passed)
