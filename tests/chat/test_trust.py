import json
from dataclasses import replace

import pytest

from framekit import Chat, Context, Evidence, Lexeme, Table, agreement, fill, merge_tables, read_table, write_table
from framekit.core.evidence import OTHER_SENSE, SAME_SENSE, decide
from framekit.questionnaire import Context as pair
from framekit.questionnaire import Questionnaire

CONTEXTS = [Context(f"c{at}") for at in range(30)]
ET, FI = Lexeme("Estonian", "märg"), Lexeme("Finnish", "märkä")
FOUND = Evidence(True, "attested", 3, example="a sentence")


def chat(answer):
    return Evidence(answer, "chat", score=float(answer), source="Big")


def check(comment):
    return Evidence(None, "chat", example="a sentence", comment=comment, source="Big")


UNSURE = Evidence(None, "chat", score=0.56, source="Big", guess=True)


def table_of(*cells):
    return Table.from_cells(CONTEXTS, [(word, f"c{at}", cell) for word, at, cell in cells])


@pytest.mark.parametrize(
    ("said", "stands"),
    [
        ([chat(True), Evidence(False, "speaker")], (False, "speaker")),
        ([chat(True), FOUND, Evidence(False, "decided")], (False, "decided")),
        ([chat(True), FOUND], (True, "attested")),
        ([chat(False), FOUND], (None, "chat")),
        ([chat(False), FOUND, check(SAME_SENSE)], (True, "attested")),
        ([chat(False), FOUND, check(OTHER_SENSE)], (False, "chat")),
        ([UNSURE, FOUND, check(OTHER_SENSE)], (None, "chat")),
        ([UNSURE, FOUND], (True, "attested")),
        ([chat(False), Evidence(True, "guessed")], (False, "chat")),
    ],
)
def test_what_stands_does_not_depend_on_the_order(said, stands):
    assert {(cell.answer, cell.basis) for cell in (decide(said), decide(said[::-1]))} == {stands}


def test_a_model_stops_counting_where_people_disagree_and_counts_again_if_more_agree(cli, tmp_path):
    model = table_of(*((word, at, chat(True)) for word in (ET, FI) for at in range(30)))
    people = [(word, at, Evidence(word == FI or at > 2, "speaker")) for word in (ET, FI) for at in range(20)]
    write_table(merge_tables([model, table_of(*(one for one in people if one[1] < 10))]), tmp_path / "t.tsv")
    table = read_table(tmp_path / "t.tsv")
    assert [(*one, one.counts) for one in agreement(table)] == [
        ("Estonian", "Big", 10, 7, False),
        ("Finnish", "Big", 10, 10, True),
    ]
    assert [table.cell(word, "c29").answer for word in (ET, FI)] == [None, True]
    assert "7 of 10 sure answers (70%), so it does not count" in cli("table", tmp_path / "t.tsv").stderr
    assert merge_tables([table, table_of(*(one for one in people if one[1] >= 10))]).cell(ET, "c29") == chat(True)


def test_corrections_alone_do_not_discredit_a_model():
    cells = [(ET, at, chat(True)) for at in range(30)] + [(ET, at, Evidence(False, "decided")) for at in range(12)]
    assert table_of(*cells).cell(ET, "c29").answer is True


def test_its_answers_are_marked_in_every_file_and_one_switch_drops_them(cli, tmp_path):
    cells = [(ET, 0, chat(True)), (ET, 1, chat(False)), (ET, 2, UNSURE), (FI, 0, FOUND), (FI, 0, check(OTHER_SENSE))]
    table, path = table_of(*cells, (FI, 1, chat(True)), (FI, 3, Evidence(True, "speaker"))), tmp_path / "t.tsv"
    write_table(table, path)
    assert list(read_table(path).cells()) == list(table.cells())
    cli("table", path, "--wide", "-o", tmp_path / "wide.xlsx")
    assert read_table(tmp_path / "wide.xlsx").cell(ET, "c1") == Evidence(False, "chat")
    cli("table", path, "-o", tmp_path / "cldf" / "metadata.json")
    assert "chat model (Big)" in (tmp_path / "cldf" / "forms.csv").read_text("utf-8")
    for command in ("map", "lattice"):
        cli(command, path, "-o", tmp_path / f"{command}.svg")
        assert "chat" in (tmp_path / f"{command}.svg").read_text("utf-8")
    cli("table", path, "--no-chat", "-o", tmp_path / "without.tsv")
    assert list(read_table(tmp_path / "without.tsv").cells()) == [
        (FI, "c0", FOUND),
        (FI, "c3", Evidence(True, "speaker")),
    ]


def test_an_answer_typed_over_the_models_is_the_linguists(tmp_path):
    write_table(table_of((ET, 0, replace(UNSURE, answer=False, guess=None))), tmp_path / "t.tsv")
    assert read_table(tmp_path / "t.tsv").cell(ET, "c0").basis == "decided"


def test_conflicts_and_unsure_cells_head_the_gaps(cli, tmp_path):
    cells = [(ET, 0, chat(True)), (ET, 1, UNSURE), (FI, 2, FOUND), (FI, 2, chat(False)), (FI, 3, UNSURE)]
    write_table(table_of(*cells, (FI, 3, Evidence(True, "speaker"))), tmp_path / "t.tsv")
    gaps = json.loads(cli("gaps", tmp_path / "t.tsv", "--top", 3, "--json").stdout)
    assert [(gap["context"], gap["reason"].split()[-1]) for gap in gaps[:2]] == [("c2", "disagree"), ("c1", "unsure")]
    assert not gaps[2]["reason"]


def test_a_sentence_of_another_sense_is_set_aside_and_cells_are_asked_blind(planted_model, tmp_path, answer):
    given = Questionnaire(tuple(pair("1", "острый", noun, language="ru") for noun in ("нож", "нос", "топор")))
    fill(given, planted_model, chat=Chat(tmp_path))
    cells, senses = answer(tmp_path)
    assert "Вот" in senses and "Вот" not in cells
    table = fill(given, planted_model, chat=Chat(tmp_path))
    stands = [table.cell(table.lexemes[0], one.id) for one in given.contexts]
    assert [(one.answer, one.basis) for one in stands] == [(True, "attested"), (True, "chat"), (True, "attested")]
    assert table.without_chat().rows == fill(given, planted_model).rows
