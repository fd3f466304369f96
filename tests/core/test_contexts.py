"""A context's id and wording pass through every step and format."""

import random

import pytest

import framekit
from framekit import Argument, Context, Evidence, Frame, Lexeme, Questionnaire, Table
from framekit.errors import FramekitError
from framekit.translation import Translation

STONE, WATER = Argument("камень", "subject"), Argument("вода", "oblique", "в+Acc")
CONTEXTS = (
    Context.of("упасть", STONE, WATER, text="камень упал в воду", frame="goal", language="ru"),
    Context.of("упасть", STONE, frame="goal", language="ru"),
    Context.of("fall_down", Argument("tree"), frame="upright", definition="It stood.", frame_id="f7", concepticon="1"),
    Context.of("fall", Argument("down_tree")),
    Context.of("резать", Argument("нож", "oblique", "Ins")),
    Context("s 01", text="=A slightly wet cloth; not dry"),
)


def sheet(tmp_path, *rows):
    (tmp_path / "q.csv").write_text("\n".join(rows), "utf-8")
    return framekit.read_questionnaire(tmp_path / "q.csv")


@pytest.mark.parametrize("extension", ["tsv", "xlsx", "json"])
def test_through_a_questionnaire(tmp_path, extension):
    framekit.write_questionnaire(Questionnaire(CONTEXTS), path := tmp_path / f"q.{extension}")
    assert framekit.read_questionnaire(path).to_table().contexts == CONTEXTS


def test_through_a_translation(tmp_path):
    framekit.write_translation(Translation.identity(Questionnaire(CONTEXTS)), tmp_path / "t.tsv")
    read = framekit.read_translation(tmp_path / "t.tsv")
    assert tuple(choice.context.context for choice in read.nouns) == CONTEXTS
    assert not any(choice.corrected for choice in read.choices)


@pytest.mark.parametrize("name", ["t.tsv", "t.xlsx", "cldf/Wordlist-metadata.json"])
def test_through_tables_and_a_merge(tmp_path, name):
    def table(language, contexts):
        return Table.from_cells(contexts, [(Lexeme(language, "x"), one.id, Evidence(False)) for one in contexts])

    framekit.write_table(table("A", CONTEXTS[:3]), tmp_path / name)
    merged = framekit.merge_tables([framekit.read_table(tmp_path / name), table("B", CONTEXTS[3:])])
    framekit.write_table(merged, tmp_path / name)
    assert framekit.read_table(tmp_path / name).contexts == CONTEXTS
    assert merged.frames["upright"] == Frame("f7", "upright", "It stood.", concepticon="1")


def test_a_wide_table_keeps_the_wording_of_an_id(tmp_path):
    table = Table.from_answers([Lexeme("A", "x")], CONTEXTS[-1:], [[0]])
    framekit.write_table(table, tmp_path / "wide.tsv", layout="wide")
    assert framekit.read_table(tmp_path / "wide.tsv") == table


def test_one_pair_in_several_wordings_is_several_contexts(tmp_path):
    rows = [
        "wet,cloth,a slightly wet cloth",
        "wet,cloth,a cloth soaked wet",
        "wet,cloth,wet cloth",
        "wet,dog,a wet dog",
    ]
    for order in (rows, rows[::-1]):
        asked = sheet(tmp_path, "predicate,noun,phrase", *order)
        assert {one.id for one in asked.contexts} == {
            "a slightly wet cloth",
            "a cloth soaked wet",
            "wet_cloth",
            "wet_dog",
        }
    table = framekit.fill(asked, framekit.Model.starter("en"))
    assert [one.text for one in table.contexts] == [one.text for one in asked.contexts]
    assert len(framekit.plan_interview(asked, language="en").questions) == 4


def test_one_id_for_two_situations_is_refused(tmp_path):
    with pytest.raises(FramekitError, match="line 3: Two different contexts have the id 's1'"):
        sheet(tmp_path, "id,text", "s1,a damp cloth", "s1,a soaked cloth")


def test_a_frame_named_and_defined_in_one_row_covers_its_cluster_in_any_order(tmp_path):
    rows = ["1,sharp,knife,edge,It cuts.,x", "1,sharp,saw,,,x", "1,sharp,axe,,,x", "2,sharp,pin,,,y"]
    for seed in range(6):
        shuffled = random.Random(seed).sample(rows, len(rows))
        asked = sheet(tmp_path, "cluster,predicate,noun,frame,definition,suggestion", *shuffled)
        assert {one.noun: (one.frame, one.definition) for one in asked.contexts} == {"pin": ("y", "")} | dict.fromkeys(
            ["knife", "saw", "axe"], ("edge", "It cuts.")
        )


def test_a_moved_row_leaves_its_definition_behind(tmp_path):
    rows = ["a knife,edge,It cuts.", "a saw,edge,It cuts.", "a pin,point,It cuts.", "a thorn,point,"]
    frames = sheet(tmp_path, "text,frame,definition", *rows).frames
    assert (frames["edge"].definition, frames["point"].definition) == ("It cuts.", "")
