"""Slips of typing give the same result as a clean file, or a message."""

import pytest

import framekit
from framekit.core.language import language_code
from framekit.errors import FramekitError
from framekit.translation.sources.wordlist import read_wordlist


@pytest.mark.parametrize(
    ("language", "frame"), [("FRENCH", "EDGE"), ("French.", "edge."), ("Ｆｒｅｎｃｈ", "ｅｄｇｅ")]
)
def test_a_name_typed_in_two_ways_is_one(saved, language, frame):
    table = framekit.read_table(saved(f"language,lexeme,frame\nFrench,aigu,edge\n{language},acéré,{frame}\n"))
    assert (list(table.languages), len(table.contexts)) == (["French"], 1)
    asked = framekit.read_questionnaire(saved(f"text,frame\na knife,edge\na sword,{frame}\n"))
    assert {(one.cluster, one.frame) for one in asked.contexts} == {("edge", "edge")}


def test_a_column_of_numbers_is_not_norwegian():
    assert language_code("No.", known=True) == ""


def test_a_missing_number_is_empty_and_an_endless_one_refused(saved):
    for score in ("NA", "n/a", "NaN"):
        table = framekit.read_table(saved(f"lexeme,context,answer,score\naigu,knife,1,{score}\n"))
        assert [cell.score for _, _, cell in table.cells()] == [None]
    with pytest.raises(FramekitError, match="line 2: The score 'inf'"):
        framekit.read_table(saved("lexeme,context,answer,score\naigu,knife,1,inf\n"))


def test_a_language_left_without_a_family_is_named(saved, caplog):
    table = saved("language,lexeme,knife\nFrench,aigu,1\nGerman,spitz,0\n")
    framekit.read_table(table, families=saved("language,family\nFrench,Romance\nGermn,Germanic\n", "b.csv"))
    assert "no family to 1 of the languages: German" in caplog.text


@pytest.mark.parametrize("text", ["sharp,острый\nknife,нож\n", "острый,sharp\nнож,knife\n"])
def test_a_word_list_may_run_against_its_name(saved, text):
    entries = read_wordlist(saved(text, "en-ru.csv"))
    assert [(one.direction, one.headword) for one in entries] == [(("en", "ru"), "sharp"), (("en", "ru"), "knife")]
