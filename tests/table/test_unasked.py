"""What nobody was asked stays unknown, and different words stay different."""

import json

import numpy as np
import pycldf
import pytest
from numpy.testing import assert_array_equal

from framekit import Context, Evidence, Lexeme, Table, merge_tables, read_table, write_table

NAN = np.nan


@pytest.fixture
def read(tmp_path):
    def read(*rows):
        (tmp_path / "t.csv").write_text("\n".join(rows), encoding="utf-8")
        return read_table(tmp_path / "t.csv")

    return read


def word_list(folder, forms):
    dataset = pycldf.Wordlist.in_dir(folder)
    rows = [{"ID": str(n), "Language_ID": a, "Parameter_ID": b, "Form": c} for n, (a, b, c) in enumerate(forms)]
    path = dataset.write(FormTable=rows)
    metadata = json.loads(path.read_text("utf-8"))
    for column in metadata["tables"][0]["tableSchema"]["columns"]:
        column.pop("required", None)
    path.write_text(json.dumps(metadata), "utf-8")
    return path


def test_own_tables_with_no_zero_merge_into_no_list_of_uses(read, tmp_path):
    head = "language,lexeme,context,answer,basis"
    merged = merge_tables([read(head, "fr,aigu,knife,1,attested"), read(head, "de,spitz,pin,1,stated")])
    write_table(merged, tmp_path / "merged.tsv")
    for table in (merged, read_table(tmp_path / "merged.tsv")):
        assert_array_equal(table.answers(), [[1, NAN], [NAN, 1]])


def test_a_list_of_uses_speaks_only_for_its_own_contexts(read):
    head = "language,lexeme,frame"
    merged = merge_tables(
        [read(head, "fr,aigu,edge", "fr,pointu,point"), read(head, "de,spitz,point", "de,scharf,taste")]
    )
    assert_array_equal(merged.answers(), [[1, 0, NAN], [0, 1, NAN], [NAN, 1, 0], [NAN, 0, 1]])


def test_a_concept_with_no_recorded_word_is_unknown(read, tmp_path):
    forms = [("A", "hand", "ka"), ("A", "arm", "lo"), ("B", "hand", "mi")]
    table = read_table(word_list(tmp_path / "cldf", forms))
    write_table(table, tmp_path / "written.tsv")
    typed = read("language,concept,form", *map(",".join, forms))
    for one in (table, read_table(tmp_path / "written.tsv"), typed, merge_tables([table, typed])):
        assert_array_equal(one.answers(), [[1, 0], [0, 1], [1, NAN]])


def test_a_form_with_no_concept_makes_no_context(tmp_path, caplog):
    path = word_list(tmp_path, [("A", "hand", "ka"), ("A", "NONE", "lo")])
    (tmp_path / "forms.csv").write_text((tmp_path / "forms.csv").read_text("utf-8").replace("NONE", ""), "utf-8")
    assert [context.id for context in read_table(path).contexts] == ["hand"]
    assert "no concept are left out (1)" in caplog.text


@pytest.mark.parametrize("name", ["list.tsv", "out/Wordlist-metadata.json"])
def test_a_large_word_list_is_written_a_row_a_use(tmp_path, name):
    forms = [(f"L{a}", f"c{b}", f"w{b}") for a in range(31) for b in range(210) if (a + b) % 9]
    table = read_table(word_list(tmp_path / "cldf", forms))
    write_table(table, tmp_path / name)
    assert max(path.stat().st_size for path in (tmp_path / name).parent.glob("*.?sv")) < 60 * len(forms)
    assert read_table(tmp_path / name) == table


def test_a_large_sparse_table_is_written_without_its_empty_cells(tmp_path):
    contexts, lexemes = [Context(f"c{n}") for n in range(300)], [Lexeme("A", f"w{n}") for n in range(500)]
    table = Table.from_cells(contexts, [(lexemes[3], "c7", Evidence(True, "attested"))], lexemes=lexemes)
    write_table(table, tmp_path / "t.tsv")
    assert len((tmp_path / "t.tsv").read_text("utf-8").splitlines()) <= 801
    assert read_table(tmp_path / "t.tsv") == table


@pytest.mark.parametrize("pair", [("Arm", "arm"), ("за\u0301мок", "замо\u0301к"), ("сѐ", "се")])
def test_a_lexeme_keeps_its_spelling(read, tmp_path, pair):
    long = read("language,lexeme,context,answer", f"X,{pair[0]},a,1", f"X,{pair[1]},a,0")
    wide = read("language,lexeme,a", f"X,{pair[0]},1", f"X,{pair[1]},0")
    apart = merge_tables([read("language,lexeme,a", f"X,{form},{mark}") for form, mark in zip(pair, "10", strict=True)])
    write_table(long, tmp_path / "t.xlsx")
    for table in (long, wide, apart, read_table(tmp_path / "t.xlsx")):
        assert tuple(lexeme.form for lexeme in table.lexemes) == pair
        assert table.answers().tolist() == [[1], [0]]


@pytest.mark.parametrize(
    "rows",
    [
        ["language,lexeme,context,answer", "French,aigu,a,1", "fr,aigu,b,0"],
        ["language,lexeme,a,b", "French,aigu,1,", "fra,aigu,,0"],
        ["language,lexeme,a,b", "French,aigu,1,", "fr.,aigu,,0"],
        ["Languages,Forms,a,b", "French,aigu,1,0"],
        ["languages,words,contexts,answers", "French,aigu,a,1", "French,aigu,b,0"],
    ],
)
def test_one_language_under_two_names_and_heads_in_the_plural(read, rows):
    table = read(*rows)
    assert table.lexemes == (Lexeme("French", "aigu"),) and table.answers().tolist() == [[1, 0]]
