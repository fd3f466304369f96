"""What counts as an answer, in a cell and in a frame."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from framekit import Context, Evidence, Lexeme, Table, build_lattice, infer_map, read_table, write_table
from framekit.core.evidence import BASES

SHARP = Lexeme("English", "sharp")
FACE = [Context(noun, "face") for noun in ("chin", "nose", "beard")]
ANY_EVIDENCE = st.builds(Evidence, st.sampled_from([True, False, None]), st.sampled_from(BASES), st.integers(0, 3))


def face(**said):
    return Table.from_cells(FACE, [(SHARP, noun, one) for noun, one in said.items()])


def frame(table):
    return table.by_frame().cell(SHARP, "face")


@pytest.mark.parametrize("guess", [Evidence(False, "inferred"), Evidence(False, "guessed"), Evidence(True, "guessed")])
def test_a_guess_is_unknown_everywhere(guess, tmp_path):
    contexts = [Context("chin"), Context("nose")]
    table = Table.from_cells(contexts, [(SHARP, "chin", Evidence(True, "attested", 4)), (SHARP, "nose", guess)])
    for name, layout in (("long.tsv", "long"), ("wide.tsv", "wide"), ("cldf/Wordlist-metadata.json", "long")):
        write_table(table, tmp_path / name, layout=layout)
        assert_array_equal(read_table(tmp_path / name).answers(), [[1, np.nan]])
    assert read_table(tmp_path / "long.tsv").cell(SHARP, "nose").guess is guess.guess is not None
    assert f"\t{guess.guess:d}?\tguessed" in (tmp_path / "long.tsv").read_text("utf-8")
    assert build_lattice(table).bits.unknown == [0b10] and not infer_map(table).edges


def test_the_guesses_and_edits_of_version_1_are_read_as_such(tmp_path):
    rows = [
        "language,lexeme,context,answer,basis,comment,source",
        "fr,mouillé,trottoir,0,inferred,,",
        "fr,mouillé,toit,1,predicted,,",
        "fr,mouillé,terre,1,attested,may mean something else: the source phrase has another predicate,",
        "fr,mouillé,linge,1,inferred,,",
        "fr,mouillé,mur,0,stated,,an edit",
    ]
    (tmp_path / "t.csv").write_text("\n".join(rows), "utf-8")
    assert [(one.answer, one.guess, one.basis) for *_, one in read_table(tmp_path / "t.csv").cells()] == [
        (None, False, "guessed"),
        (None, True, "guessed"),
        (None, True, "guessed"),
        (True, None, "inferred"),
        (False, None, "decided"),
    ]


def test_an_answer_typed_over_a_guess_is_a_decision(tmp_path):
    write_table(face(chin=Evidence(False, "guessed")), path := tmp_path / "t.tsv")
    path.write_text(path.read_text("utf-8").replace("0?", "1"), "utf-8")
    assert read_table(path).cell(SHARP, "chin") == Evidence(True, "decided")


def test_one_no_makes_a_frame_mixed_and_does_not_take_it(tmp_path):
    seen = Evidence(True, "attested", 1)
    table = face(chin=seen, nose=seen, beard=Evidence(False, "speaker", source="S1"))
    assert (frame(table).answer, frame(table).mixed) == (True, True)
    write_table(table.by_frame(), tmp_path / "frames.tsv")
    assert table.mixed() == read_table(tmp_path / "frames.tsv").mixed() == [(SHARP, "face")]


def test_one_phrase_seen_once_does_not_grant_a_frame():
    once = frame(face(chin=Evidence(True, "attested", 1)))
    assert (once.answer, once.guess) == (None, True)
    assert frame(face(chin=Evidence(True, "attested", 1), nose=Evidence(False, "speaker"))).answer is None
    assert frame(face(chin=Evidence(True, "attested", 2))).answer
    assert frame(face(chin=Evidence(True, "speaker"))).answer


def test_the_linguist_can_set_a_corpus_aside_but_not_a_speaker():
    corpus, other_sense = Evidence(True, "attested", 9), Evidence(None, "decided", comment="another sense")
    cells = [(SHARP, "chin", corpus), (SHARP, "chin", other_sense)]
    assert Table.from_cells(FACE, cells).cell(SHARP, "chin").answer is None
    assert Table.from_cells(FACE, [*cells, (SHARP, "chin", Evidence(True, "speaker"))]).cell(SHARP, "chin").answer


@given(st.lists(st.tuples(st.sampled_from(["chin", "nose", "beard"]), ANY_EVIDENCE), max_size=8), st.randoms())
def test_answers_depend_neither_on_guesses_nor_on_order(said, random):
    def answers(cells):
        table = Table.from_cells(FACE, [(SHARP, *cell) for cell in cells] + [(SHARP, "chin", Evidence(None))])
        return np.append(table.answers(), table.by_frame().answers())

    counted = [cell for cell in said if cell[1].basis != "guessed"]
    assert_array_equal(answers(said), answers(random.sample(counted, len(counted))))
