import json

import numpy as np
import pytest

from framekit.core.bits import pack
from framekit.maps import check_map, infer_map
from framekit.maps.connectivity import Demands, lexeme_needs, seldom_asked
from framekit.maps.greedy import greedy_map
from framekit.maps.strength import jaccard
from framekit.speakers import plan_interview, rank_gaps, read_gaps
from framekit.table import Context, Lexeme, Table, write_table
from framekit.translation import read_translation


def table_of(answers):
    lexemes = [Lexeme(f"L{row}", "word") for row in range(len(answers))]
    return Table.from_answers(lexemes, [Context(name) for name in "abcde"[: len(answers[0])]], answers)


def test_the_cell_that_a_path_rests_on_comes_first():
    first, *others = rank_gaps(table_of([[1, 1, 0], [0, 1, 1], [1, 1, None], [1, None, 1]]))
    assert (first.language, first.frame, first.if_yes, first.if_no) == ("L3", "b", (), ("+ a — c",))
    assert first.change == pytest.approx(1 - first.chance, abs=1e-3)
    assert [gap.change for gap in others] == [0]


def test_a_large_table_spends_its_trials_on_cells_that_break_the_map(monkeypatch):
    monkeypatch.setattr("framekit.speakers.gaps._MAX_WORK", 1)
    monkeypatch.setattr("framekit.speakers.gaps._FEWEST", 1)
    (gap,) = rank_gaps(table_of([[1, 1, 0], [0, 1, 1], [1, 1, None], [1, None, 1]]))
    assert (gap.language, gap.if_no) == ("L3", ("+ a — c",))


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_rows_and_columns_does_not_show(seed):
    chance = np.random.default_rng(seed)
    answers = chance.choice([1, 0, np.nan], (7, 12), p=[0.3, 0.2, 0.5])
    lexemes = [Lexeme(f"L{at}", "word") for at in range(7)]
    contexts = [Context(f"c{at}", frame=f"f{at % 7}") for at in range(12)]
    rows, columns = chance.permutation(7), chance.permutation(12)
    shuffled = Table.from_answers([lexemes[r] for r in rows], [contexts[c] for c in columns], answers[rows][:, columns])
    assert rank_gaps(shuffled) == rank_gaps(Table.from_answers(lexemes, contexts, answers)) != []


def test_each_promised_map_fits_and_is_nearly_always_a_minimum():
    excess = []
    for seed in range(6):
        answers = np.random.default_rng(seed).choice([1, 0, np.nan], (6, 5), p=[0.35, 0.4, 0.25])
        before = {edge[:2] for edge in infer_map(table_of(answers), resamples=0).edges}
        gaps = rank_gaps(table_of(answers))
        assert len(gaps) == np.isnan(answers).sum()
        for gap in gaps:
            for answer, changes in ((1, gap.if_yes), (0, gap.if_no)):
                answered = answers.copy()
                answered[int(gap.language[1]), "abcde".index(gap.frame)] = answer
                promised = before ^ {(change[2], change[-1]) for change in changes}
                assert not check_map(table_of(answered), promised).violations
                excess.append(len(promised) - len(infer_map(table_of(answered), resamples=0).edges))
    assert set(excess) <= {0, 1}
    assert np.mean(excess) < 0.1


def test_gaps_become_an_interview(cli, filled, french, tmp_path):
    write_table(filled, table := tmp_path / "table.tsv")
    (gap,) = json.loads(cli("gaps", table, "--lang", "fr", "-o", tmp_path / "gaps.xlsx", "--json").stdout)
    assert (gap["lexeme"], gap["frame"], gap["context"]) == ("humide", "soaked", "мокрый_рубашка")
    interview = plan_interview(read_translation(french), gaps=read_gaps(tmp_path / "gaps.xlsx"))
    assert [(one.prompt, one.words) for one in interview.questions] == [("chemise", ("humide",))]
    assert "no language 'Komi'" in cli("gaps", table, "--lang", "Komi", fails=True).stderr


@pytest.mark.parametrize("seed", range(6))
def test_mending_equals_trying_every_edge_afresh(seed):
    def afresh(answers, start):
        closed = seldom_asked(pack(np.isnan(answers).T), len(answers))
        needs = lexeme_needs(pack(answers == 1), pack(np.isnan(answers)), closed=closed)
        return set(greedy_map(Demands(needs, answers.shape[1]), jaccard(answers), sorted(start)))

    answers = np.random.default_rng(seed).choice([1, 0, np.nan], (7, 10), p=[0.3, 0.3, 0.4])
    lexemes = [Lexeme(f"L{at}", "word") for at in range(7)]
    found = infer_map(table := Table.from_answers(lexemes, list(map(Context, "0123456789")), answers), resamples=0)
    before = afresh(answers, [(int(edge.source), int(edge.target)) for edge in found.edges])
    for gap in rank_gaps(table, semantic_map=found):
        for answer, changes in ((1, gap.if_yes), (0, gap.if_no)):
            answered = answers.copy()
            answered[int(gap.language[1]), int(gap.frame)] = answer
            assert {(int(change[2]), int(change[-1])) for change in changes} == before ^ afresh(answered, before)
