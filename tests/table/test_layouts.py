"""Tables as people type them."""

import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from framekit.errors import FramekitError
from framekit.table import Lexeme, read_table

AIGU, SPITZ = Lexeme("French", "aigu"), Lexeme("German", "spitz")
HEAD = "language,lexeme,knife,needle\n"


def read(folder, text):
    (folder / "t.csv").write_text(text, encoding="utf-8")
    return read_table(folder / "t.csv")


@pytest.mark.parametrize(
    "text",
    [
        "№,language,lexeme,knife,needle\n1,French,aigu,1,0\n2,German,spitz,0,1\n",
        ",language,lexeme,knife,needle\n0,French,aigu,1,0\n1,German,spitz,0,1\n",
        '"language","lexeme","knife","needle"\n"1","French","aigu",1,0\n"2","German","spitz",0,1\n',
        "knife\tneedle\nFrench: aigu\t1\t0\nGerman: spitz\t0\t1\n",
        "language,iso,lexeme,knife,needle\nFrench,fr,aigu,oui,non\nGerman,de,spitz,nein,ja\n",
        "lexeme,knife,needle\nFrench,,\naigu,1,0\nGerman,,\nspitz,0,1\n\nSource: my notes\n",
        f"Field,sharp,,\n{HEAD}French,aigu,1,0\nGerman,spitz,0,1\n",
        f"{HEAD}French,aigu,1,0\nLanguage,Lexeme,Needle,Knife\nGerman,spitz,1,0\n",
        "context,gloss,French: aigu,German: spitz\nknife,for bread,1,0\nneedle,for sewing,0,1\n",
        "language,lexeme,frame\nFrench,aigu,knife\nlexeme,language,frame\nspitz,German,needle\n",
        "language,lexeme,meaning\nFrench,aigu,knife\nGerman,spitz,needle\n",
        "language,lexeme,frame,judgement\nFrench,aigu,knife,+\n,,needle,-\nGerman,spitz,knife,-\n,spitz,needle,+\n",
        "frame,French,German\nknife,aigu,-\nneedle,—,spitz\n",
        ",knife,needle\nFrench,aigu,-\nGerman,-,spitz\n",
    ],
)
def test_every_layout_gives_the_same_table(tmp_path, text):
    table = read(tmp_path, text)
    assert (table.lexemes, [context.name for context in table.contexts]) == ((AIGU, SPITZ), ["knife", "needle"])
    assert_array_equal(table.answers(), [[1, 0], [0, 1]])


@pytest.mark.parametrize(
    "text",
    [
        ",,edge,,point\nlanguage,lexeme,knife,sword,needle\nFrench,aigu,1,0,1\n",
        "language,lexeme,edge,edge,point\nlanguage,lexeme,knife,sword,needle\nFrench,aigu,1,0,1\n",
        "language,lexeme,edge,,point\n,,knife,sword,needle\nFrench,aigu,1,0,1\n",
        "frame,context,French: aigu\nedge,knife,1\n,sword,0\npoint,needle,1\n",
    ],
)
def test_a_frame_spans_its_contexts(tmp_path, text):
    table = read(tmp_path, text)
    assert {c.name: c.frame for c in table.contexts} == {"knife": "edge", "sword": "edge", "needle": "point"}
    assert (table.lexemes, table.answers().tolist()) == ((AIGU,), [[1, 0, 1]])


def test_words_in_the_cells(tmp_path):
    table = read(tmp_path, 'frame,French,German\nknife,tranchant,scharf\nneedle,"aigu, pointu",spitz\nnose,pointu,\n')
    assert [lexeme.form for lexeme in table.lexemes] == ["tranchant", "aigu", "pointu", "scharf", "spitz"]
    assert_array_equal(table.answers(), [[1, 0, 0], [0, 1, 0], [0, 1, 1], [1, 0, np.nan], [0, 1, np.nan]])


def test_frames_may_be_named_like_columns(tmp_path):
    table = read(tmp_path, "language,lexeme,function,value,family\nFrench,aigu,1,0,1\nGerman,spitz,0,1,1\n")
    assert [context.name for context in table.contexts] == ["function", "value", "family"]
    assert_array_equal(table.answers(), [[1, 0, 1], [0, 1, 1]])


def test_a_fraction_is_no_answer(tmp_path):
    assert_array_equal(
        read(tmp_path, "lexeme;a;b;c;d\nx;0,1;1,01;1,0;0\ny;1;1;1;1\n").answers()[0], [np.nan, np.nan, 1, 0]
    )


def test_an_affix_is_not_a_rejection_of_another_languages_word(tmp_path):
    table = read(tmp_path, "language,lexeme,frame\nRussian,-to,unknown\nEnglish,to,goal\n")
    assert [lexeme.form for lexeme in table.lexemes] == ["-to", "to"]


def test_dittos_swallow_no_row(tmp_path):
    table = read(tmp_path, 'language\tlexeme\tknife\nFrench\ta\t1\n"\tb\t0\n"\tc\t1\n')
    assert table.lexemes == tuple(Lexeme("French", form) for form in "abc")


def test_text_that_a_spreadsheet_took_for_a_formula_is_restored(tmp_path):
    book = openpyxl.Workbook()
    for row in (["lexeme", "knife"], ["#NAME?", 1]):
        book.active.append(row)
    book.save(tmp_path / "plain.xlsx")
    with zipfile.ZipFile(tmp_path / "plain.xlsx") as plain, zipfile.ZipFile(tmp_path / "t.xlsx", "w") as typed:
        for name in plain.namelist():
            typed.writestr(name, plain.read(name).replace(b"<v>#NAME?", "<f>-ся</f><v>#NAME?".encode()))
    assert read_table(tmp_path / "t.xlsx").lexemes == (Lexeme("", "-ся"),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("language,lexeme,frame\nFrench,aigu,knife, sword\nGerman,spitz,a\n", "line 2: This row has more cells"),
        (f'{HEAD}French,a,1,0\n",b,0,1\n",c,1,1\n', "line 3: A quotation mark"),
        (f"{HEAD}French,a,1,0\nlanguage,lexeme,nose,pain\nGerman,b,0,1\n", "line 3: A second header"),
        ("lexeme,frame,Anna\naigu,knife,-\naigu,needle,+\n", "'Anna' holds marks"),
        ('lexeme,frames\naigu,"knife, needle"\nspitz,"needle, nose"\n', "seems to hold lists"),
        ("context,frame,meaning\nknife,edge,direct\n", "no lexemes"),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, text, message):
    with pytest.raises(FramekitError, match=message):
        read(tmp_path, text)


PIECES = 'language lexeme context frame meaning answer family total French German a b 0 1 2 - -a ? x и " , sep=;'
CELLS = st.sampled_from(["", "", "a b", *PIECES.split()])


@settings(max_examples=300)
@given(st.lists(st.lists(CELLS, max_size=5), max_size=5))
def test_any_grid_is_read_or_refused(tmp_path_factory, rows):
    try:
        table = read(tmp_path_factory.getbasetemp(), "\n".join(map(",".join, rows)))
    except FramekitError:
        return
    assert table.answers().shape == (len(table.lexemes), len(table.contexts))


def test_remarks_in_the_column_of_fields_split_no_context(data):
    table = read_table(data / "typology/mlext/raw/questionnaire_sharp_de.xlsx")
    assert not table.fields
    assert [context.name for context in table.contexts if "быстрый темп" in context.name] == ["быстрый темп"]
