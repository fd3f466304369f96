import json
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit import Argument
from framekit.core.bits import pack
from framekit.correlation import correlate, frame_likeness
from framekit.maps import check_map, infer_map, read_edges
from framekit.maps.connectivity import Demands, Need
from framekit.maps.strength import closeness
from framekit.maps.swaps import Graph
from framekit.render.map_graph import edge_line
from framekit.space.labels import Labels
from framekit.space.space import Space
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
    shares = {pair: sum(pair in one for one in best) / len(best) for pair in pairs}
    worth = [sum(close[edge] + shares[edge] / 10 for edge in one) for one in (status, *best)]
    assert worth[0] > max(worth) - 0.05
    for edge in found.edges:
        assert edge.share == pytest.approx(shares[int(edge.source), int(edge.target)], abs=0.25)
        assert (edge.share == 1) == (edge.status == "necessary")
        for swap in edge.alternatives:
            assert set(status) - {(int(edge.source), int(edge.target))} | {tuple(map(int, swap))} in best


@pytest.mark.parametrize("seed", range(8))
def test_stand_ins_stay_right_while_edges_are_swapped(seed):
    chance = np.random.default_rng(seed)
    answers = chance.choice([1, 0, np.nan], (2 + seed, 8), p=[0.4, 0.3, 0.3])
    demands = Demands(map(Need, pack(answers == 1), pack(answers != 0)), 8)
    pairs, rows = (
        [pair for pair in combinations(range(8), 2) if demands.allowed[pair]],
        [[None if np.isnan(mark) else mark for mark in row] for row in answers],
    )
    graph = Graph(demands, pairs)
    for _ in range(40):
        edge = graph.edges[at := chance.integers(len(graph.edges))]
        if fits(others := set(graph.edges) - {edge}, rows):
            assert graph.fans(edge) is None
            graph.replace(at, None)
        else:
            options = [pair for pair in pairs if pair != edge and fits(others | {pair}, rows)]
            assert graph.options(edge) == options
            if options:
                graph.replace(at, options[chance.integers(len(options))])


def test_few_languages_are_resampled_as_often_as_they_should_be():
    # An edge of one language's is there unless four draws all miss it.
    found = infer_map(table_of([[at // 2 == own for at in range(8)] for own in range(4)]))
    assert found.resamples == 200
    assert [edge.support for edge in found.edges] == pytest.approx([1 - 0.75**4] * 4, abs=0.025)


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


def test_three_frames_with_no_middle_need_a_cycle():
    def bound(*rows):
        answers = np.array(rows, dtype=float)
        return Demands(map(Need, pack(answers == 1), pack(answers != 0)), 4).fewest_with_cycle()

    assert bound([1, 1, 0, None], [0, 1, 1, None], [1, 0, 1, 0], [1, 1, 1, 1]) == 4
    assert bound([1, 1, 0, None], [0, 1, 1, None], [1, 0, 1, None], [1, 1, 1, 1]) == 0


@pytest.mark.parametrize("seed", range(20))
def test_lexemes_that_fit_a_forest_are_never_said_to_need_a_cycle(seed):
    chance = np.random.default_rng(seed)
    tree = nx.random_labeled_tree(16, seed=seed)
    tree.remove_edges_from(list(tree.edges)[: seed % 3])
    balls = [nx.ego_graph(tree, chance.integers(16), chance.integers(1, 4)) for _ in range(14)]
    answers = np.array([[frame in ball for frame in range(16)] for ball in balls], dtype=float)
    answers[chance.random(answers.shape) < 0.2] = np.nan
    assert not Demands(map(Need, pack(answers == 1), pack(answers != 0)), 16).fewest_with_cycle()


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
    [("indefinites", 9, 0.94), ("supplement_adverbs", 19, 0.89), ("breathe", 28, 0.45), ("ditransitives", 34, 0.55)],
)
def test_agreement_with_published_maps(data, name, size, least):
    folder = data / "typology" / "classic"
    published = set(map(frozenset, read_edges(folder / f"{name}.edges.tsv")))
    found = {frozenset(edge[:2]) for edge in infer_map(read_table(folder / f"{name}.tsv"), resamples=0).edges}
    assert len(found) == size and 2 * len(found & published) / (size + len(published)) >= least


def test_sharp_with_unknown_as_no_needs_43_edges(data):
    found = infer_map(read_table(data / "typology" / "mlext" / "sharp.tsv"), through_unknown=False, resamples=0)
    assert len(found.edges) == found.bound == 43


@pytest.mark.parametrize("seconds", [0.3, 10])
def test_the_order_of_rows_and_columns_changes_nothing(seconds):
    chance = np.random.default_rng(0)
    answers = chance.choice([0, 1, None], (14, 12), p=[0.5, 0.4, 0.1])
    answers[:, 1] = answers[:, 0]

    def mapped(rows, columns):
        lexemes, frames = [Lexeme(f"L{at // 2}", f"w{at}") for at in rows], [Context(f"f{at}") for at in columns]
        table = Table.from_answers(lexemes, frames, answers[np.ix_(rows, columns)].tolist())
        found = infer_map(table, seconds=seconds, resamples=20)
        facts = {frozenset(e[:2]): (*e[2:6], e.share, list(map(set, e.alternatives))) for e in found.edges}
        return facts, found.bound, found.resamples

    assert mapped(range(14), range(12)) == mapped(chance.permutation(14), chance.permutation(12))


def test_shares_follow_cayley():
    # Each pair is in 2/n of the trees on n frames.
    assert [edge.share for edge in infer_map(table_of([[1] * 8]), resamples=0).edges] == pytest.approx(
        [0.25] * 7, abs=0.06
    )


def test_likeness_chooses_among_equal_maps_and_no_further():
    for hub in "0123":
        likeness = {(a, b): float(hub in (a, b)) for a, b in combinations("3210", 2)} | {("0", "unheard of"): 9}
        assert all(hub in edge[:2] for edge in infer_map(table_of([[1] * 4]), likeness=likeness, resamples=0).edges)
    found = infer_map(table_of([[1, 1, 0], [0, 1, 1], [1, 1, 1]]), likeness={("0", "2"): 99, ("0", "1"): 0})
    assert [edge[:2] for edge in found.edges] == [("0", "1"), ("1", "2")]


def test_frames_are_as_alike_as_their_phrases():
    space = Space(Labels(["a_w", "a_x", "a_y", "a_z"]), np.array([[1.0, 0], [1, 0], [3, 4], [0, 1]]))
    contexts = [Context(name, frame=frame) for name, frame in zip(space.words, "ppqr", strict=True)]
    table = Table.from_answers([Lexeme("A", "a"), Lexeme("B", "b")], contexts, [[1, 1, 1, 0], [0, 1, 1, 1]])
    assert frame_likeness(table, space) == {("p", "q"): 0.6, ("p", "r"): 0, ("q", "r"): 0.8}
    assert frame_likeness(table_of([[1] * 5]), space) == {}


def test_a_correlations_notes_are_not_given_for_a_map(caplog):
    space = Space(Labels(["a", "x", "y", "z"]), np.array([[1.0, 1], [1, 0], [3, 4], [0, 1]]))
    contexts = [
        Context(str(at), frame=str(at), predicate="a", arguments=(Argument(noun),)) for at, noun in enumerate("xxyz")
    ]
    table = Table.from_answers([Lexeme("A", "a"), Lexeme("B", "b")], contexts, [[1, 1, 1, 0], [0, 1, 1, 1]])
    assert frame_likeness(table, space) and "Not compared" not in caplog.text
    correlate(table, space, resamples=99)
    assert "Not compared" in caplog.text


def test_the_command_lets_a_model_choose(cli, saved, planted_model, planted_frames):
    phrases = [phrase for own, _ in planted_frames.values() for phrase in own.split(", ")[:2]]
    table = saved(f"language,lexeme,{','.join(phrases)}\nKomi,a,1,1,1,1,1,1\n")
    edges = json.loads(cli("map", table, "--model", planted_model.path, "--json", "--resamples", 0).stdout)["edges"]
    assert {(edge["source"], edge["target"]) for edge in edges} > set(zip(phrases[::2], phrases[1::2], strict=True))


def test_firmer_edges_are_drawn_with_more_ink():
    lines = [edge_line("choice", None, share=share) for share in (0.95, 0.6, 0.2)]
    ink = [line.dashes[0] / sum(line.dashes) for line in lines]
    assert not edge_line("necessary", None, share=1).dashes and ink[0] > ink[1] > ink[2]
