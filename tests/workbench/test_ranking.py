"""The review queue, against networkx's idea of a connected word."""

import networkx as nx
import numpy as np
import pytest

from framekit.core.evidence import Evidence
from framekit.maps import infer_map
from framekit.table import Context, Lexeme, Table
from framekit.workbench.ranking import ALONE, NOT, rank

FRAMES = [Context(name) for name in "abcde"]
WORDS = [Lexeme("Komi", f"w{at}") for at in range(6)]


def table_of(answers, decided):
    cells = (
        (word, frame.id, Evidence(bool(answers[row, at]), "decided" if decided[row, at] else "attested", 3))
        for row, word in enumerate(WORDS)
        for at, frame in enumerate(FRAMES)
    )
    return Table.from_cells(FRAMES, cells)


def fits(edges, answers):
    graph = nx.Graph(edges)
    graph.add_nodes_from("abcde")
    own = ([frame.id for frame, yes in zip(FRAMES, row, strict=True) if yes] for row in answers)
    return all(nx.is_connected(graph.subgraph(frames)) for frames in own if frames)


def stands(edges, answers):
    return fits(edges, answers) and not any(fits([one for one in edges if one != edge], answers) for edge in edges)


@pytest.mark.parametrize("seed", range(25))
def test_what_the_queue_says_of_the_map_is_true(seed):
    chance = np.random.default_rng(seed)
    answers, decided = chance.random((6, 5)) < 0.5, chance.random((6, 5)) < 0.7
    table = table_of(answers, decided)
    found = infer_map(table, resamples=0)
    edges, queue = [edge[:2] for edge in found.edges], rank(table, found)
    places = {(WORDS.index(one.lexeme), "abcde".index(one.context)): one for one in queue}
    assert set(places) == set(zip(*np.nonzero(~decided), strict=True))
    assert [one.bearing for one in queue] == sorted(one.bearing for one in queue)
    for place, question in places.items():
        flipped = answers.copy()
        flipped[place] ^= True
        assert (question.bearing == ALONE) == (not stands(edges, flipped))
    for _ in range(10):
        flipped = answers.copy()
        for place in (place for place, one in places.items() if one.bearing == NOT):
            flipped[place] = chance.random() < 0.5
        assert stands(edges, flipped)


def test_a_lone_phrase_that_makes_an_edge_comes_before_a_common_one():
    sure, rare, common = Evidence(True, "speaker"), Evidence(True, "attested", 1), Evidence(True, "attested", 40)
    cells = [(WORDS[0], "a", sure), (WORDS[0], "b", common), (WORDS[1], "a", sure), (WORDS[1], "c", rare)]
    cells += [(WORDS[0], "c", Evidence(False, "speaker")), (WORDS[1], "b", Evidence(False, "speaker"))]
    table = Table.from_cells(FRAMES[:3], cells)
    queue = rank(table, infer_map(table, resamples=0))
    assert [(one.context, one.if_no.lost) for one in queue] == [("c", 1), ("b", 1)]
