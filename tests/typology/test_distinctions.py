import json
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit import Context, Lexeme, Table, read_questionnaire, review_frames, write_table

WORDS = [Lexeme(f"Language {n // 2}", f"w{n}") for n in range(24)]


def planted():
    """The draft's `tool` holds two true frames, and its `nose` and `chin` are one."""
    true = np.random.default_rng(0).integers(0, 2, (len(WORDS), 3)).astype(float)
    true[::2, 2], true[true.sum(axis=1) == 0, 0] = 1, 1
    drafted = {"knife": "tool", "saw": "tool", "pin": "tool", "nose": "nose", "beak": "nose", "chin": "chin"}
    contexts = [Context(name, frame, text=f"a {name}") for name, frame in drafted.items()]
    return Table.from_answers(WORDS, contexts, true[:, [0, 0, 1, 2, 2, 2]])


def test_planted_frames_are_found(cli, tmp_path):
    write_table(table := planted(), tmp_path / "t.tsv")
    review = review_frames(table)
    [merge], [split] = review.merges, review.splits
    assert merge.frames == ["nose", "chin"] and all(table.cell(word, "chin").answer for word in merge.words)
    assert [[one.id for one in part] for part in split.parts] == [["knife", "saw"], ["pin"]]
    assert split.words[0] == [w for w in WORDS if table.cell(w, "knife").answer and not table.cell(w, "pin").answer]
    printed = cli("frames", tmp_path / "t.tsv", "--shortest", tmp_path / "q.tsv", "-o", tmp_path / "p.tsv").stdout
    assert "Merge nose + chin" in printed and "3 of the 6 contexts" in printed
    assert [one.text for one in read_questionnaire(tmp_path / "q.tsv").contexts] == ["a knife", "a pin", "a nose"]
    assert json.loads(cli("frames", tmp_path / "t.tsv", "--json").stdout)["stand_ins"]["chin"] == "nose"


def test_few_languages_and_unknown_cells_merge_nothing():
    few = review_frames(planted().select(languages=[f"Language {n}" for n in range(9)]))
    assert few.splits and not (few.merges or few.stand_ins)
    unasked = review_frames(Table.from_answers(WORDS, [Context("a", "A"), Context("b", "B")], [[1, None]] * len(WORDS)))
    assert not (unasked.merges or unasked.stand_ins)


def test_a_single_language_can_be_outvoted():
    table = Table.from_answers(WORDS, [Context("a", "A"), Context("b", "B")], [[1, 0]] + [[1, 1]] * (len(WORDS) - 1))
    assert not review_frames(table).merges and review_frames(table, shown_by=2).merges


@pytest.mark.parametrize("unknown", [0, 0.4])
@given(seed=st.integers(0, 10_000))
def test_the_shortest_questionnaire_keeps_every_distinction(unknown, seed):
    random = np.random.default_rng(seed)
    answers = random.integers(0, 2, (len(WORDS), 4)).astype(float)[:, random.integers(0, 4, 9)]
    answers[random.random(answers.shape) < unknown] = np.nan
    answers = np.column_stack([answers, np.ones(len(WORDS))])
    review = review_frames(Table.from_answers(WORDS, [Context(str(at)) for at in range(10)], answers))

    def separated(one, other):
        return any({row[one], row[other]} == {0, 1} for row in answers.tolist())

    stands = [int(review.stand_ins.get(str(at), at)) for at in range(10)]
    assert set(stands) == {int(one.id) for one in review.shortest.contexts}
    assert all(separated(stands[a], stands[b]) for a, b in combinations(range(10), 2) if separated(a, b))
    assert unknown or len(set(stands)) == np.unique(answers, axis=1).shape[1]
