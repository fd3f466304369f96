import itertools
import json
import time
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit.core.bits import Bits
from framekit.maps import check_map, infer_map, read_edges
from framekit.maps.connectivity import Need, distinct
from framekit.maps.exact import Solver
from framekit.maps.strength import closeness
from framekit.table import Context, Lexeme, Table, read_table


def table_of(rows, **options):
    lexemes = [Lexeme(f"L{at}", "w") for at in range(len(rows))]
    return Table.from_answers(lexemes, [Context(str(name)) for name in range(len(rows[0]))], rows, **options)


def fits(edges, rows):
    for row in rows:
        used = {at for at, mark in enumerate(row) if mark}
        reached = set(list(used)[:1])
        for _ in row:
            reached |= {end for edge in edges if reached & set(edge) for end in edge if row[end] != 0}
        if used - reached:
            return False
    return True


@given(st.lists(st.lists(st.sampled_from([0, 0, 1, 1, 1, None]), min_size=5, max_size=5), min_size=1, max_size=7))
def test_size_and_necessary_edges_equal_brute_force(rows):
    pairs = [(a, b) for a, b in combinations(range(5), 2) if any(row[a] and row[b] for row in rows)]
    seldom = [2 * column.count(None) > len(rows) for column in zip(*rows, strict=True)]
    known = [[mark or 0 if rare else mark for mark, rare in zip(row, seldom, strict=True)] for row in rows]
    best = next(maps for size in range(11) if (maps := [set(m) for m in combinations(pairs, size) if fits(m, known)]))
    found = infer_map(table_of(rows), resamples=0, seconds=60)
    status = {(int(edge.source), int(edge.target)): edge.status for edge in found.edges}
    assert found.minimal and set(status) in best
    assert {edge for edge in status if status[edge] == "necessary"} == set.intersection(*best)
    close = closeness(np.array(rows, dtype=float))
    assert sum(close[edge] for edge in status) > max(sum(close[edge] for edge in one) for one in best) - 0.01
    for edge in found.edges:
        for swap in edge.alternatives:
            assert set(status) - {(int(edge.source), int(edge.target))} | {tuple(map(int, swap))} in best


def test_closeness_by_hand():
    # Jaccard rows are (1, 1/2, 0), (1/2, 1, 1/2) and (0, 1/2, 1); the outer frames imply the middle one.
    close = closeness(np.array([[1, 1, 0], [0, 1, 1]])) * 2.2
    assert close[0, 1:] == pytest.approx([0.5 + 1 / (1.25 * 1.5) ** 0.5 + 0.2, 0.25 / 1.25])


def test_ties_go_to_the_stronger_colexification():
    # Frame 3 could hang on any other, and is most like frame 0.
    rows = [[1, 1, 1, 1], [1, 1, 0, 0], [0, 1, 1, 0], [0, 1, 1, 0]]
    assert ("0", "3", "choice") in [edge[:3] for edge in infer_map(table_of(rows), resamples=0).edges]


def test_a_frame_that_nobody_was_asked_about_is_no_hub():
    rows = [[*(int(at in pair) for at in range(4)), None] for pair in combinations(range(4), 2)]
    assert [edge.lexemes for edge in infer_map(table_of(rows), resamples=0).edges] == [1] * 6


def test_with_no_time_the_map_is_valid_and_bounded():
    rows = (np.random.default_rng(0).random((30, 12)) < 0.4).tolist()
    found = infer_map(table_of(rows), seconds=0, resamples=0)
    assert not found.violations and 11 <= found.bound < len(found.edges) and "no map has fewer" in found.verdict()


def test_support_counts_a_family_once():
    rows = [[1, 1, 0]] * 6 + [[0, 1, 1]]
    by_language = infer_map(table_of(rows))
    by_family = infer_map(table_of(rows, families={f"L{at}": "one" for at in range(6)}))
    assert by_language.edges[0].support == 1
    assert by_family.resampled == "families" and by_family.edges[0].support == pytest.approx(0.75, abs=0.1)


def test_only_a_stated_no_violates_a_map():
    table, chain = table_of([[1, 0, 1], [1, None, 1]]), [("0", "1"), ("2", "1")]
    checked = check_map(table, chain)
    assert checked.violations == {Lexeme("L0", "w"): [["0"], ["2"]]}
    assert (checked.bridges(0), checked.bridges(1)) == ([], [(0, 1), (1, 2)])
    assert checked.through_unknown == [Lexeme("L1", "w")]
    assert len(check_map(table, chain, through_unknown=False).violations) == 2


def test_the_command_writes_and_checks_maps(cli, tmp_path):
    table, edges, graph = (tmp_path / name for name in ("t.csv", "m.tsv", "m.graphml"))
    table.write_text("lexeme,=edge,<point>,shape\nx,1,1,0\ny,0,1,1\n")
    cli("map", table, "-o", edges, "-o", graph)
    assert read_edges(edges) == list(nx.read_graphml(graph).edges) == [("=edge", "<point>"), ("<point>", "shape")]
    assert json.loads(cli("map", table, "--check", edges, "--json").stdout)["violations"] == []
    edges.write_text("source\ttarget\n=edge\t<point>\n=edge\tShape\n")
    assert "y falls into 2 pieces" in cli("map", table, "--check", edges).stdout


@pytest.mark.parametrize(
    ("name", "size", "least"),
    [("indefinites", 9, 0.94), ("supplement_adverbs", 19, 0.89), ("breathe", 28, 0.5), ("ditransitives", 34, 0.59)],
)
def test_agreement_with_published_maps(data, name, size, least):
    folder = data / "typology" / "classic"
    published = set(map(frozenset, read_edges(folder / f"{name}.edges.tsv")))
    found = {
        frozenset(edge[:2]) for edge in infer_map(read_table(folder / f"{name}.tsv"), resamples=0, seconds=120).edges
    }
    assert len(found) == size and 2 * len(found & published) / (size + len(published)) >= least


def test_sharp_with_unknown_as_no_needs_43_edges(data):
    table = read_table(data / "typology" / "mlext" / "sharp.tsv")
    bits = Bits(table)
    solver = Solver(distinct(Need(yes, yes) for yes in bits.yes), np.zeros((len(bits.frames),) * 2))
    edges, bound, _ = solver.minimum(time.thread_time() + 120)
    assert len(edges) == bound == 43


def test_a_stalled_machine_finds_the_same_map(monkeypatch):
    answers = np.random.default_rng(0).random((12, 8)) < 0.4
    lexemes, frames = [Lexeme(f"L{at}", "w") for at in range(12)], [Context(f"f{at}") for at in range(8)]
    table = Table.from_answers(lexemes, frames, answers.tolist())
    idle = infer_map(table, resamples=20).summary()
    minutes = itertools.count(step=60)
    monkeypatch.setattr(time, "monotonic", lambda: next(minutes))
    assert infer_map(table, resamples=20).summary() == idle
    assert (idle["minimal"], idle["resamples"]) == (True, 20)
