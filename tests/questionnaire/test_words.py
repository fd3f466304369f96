"""The words and lists of a field, as people give them."""

import json

import pytest

from framekit.errors import FramekitError
from framekit.model.build import build_model
from framekit.model.collocations import collocates
from framekit.model.phrase_lists import read_phrase_list
from framekit.model.quoting import concordance
from framekit.questionnaire import draft_questionnaire, read_questionnaire


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("participles")
    text = (
        "Вбили заострённые колья. Он нёс заостренную палку. Вот заострённый нос. Лежит заостренная палка. "
        "Мастер заострил карандаш. Пришёл заостривший вопрос оратор. Ушёл заостривший его критик. "
    )
    (folder / "a.txt").write_text(text, "utf-8")
    return build_model(folder / "a.txt", folder / "model", language="ru")


def test_a_participle_has_the_nouns_that_it_modifies(model):
    members = draft_questionnaire(model, "заостренная", min_size=1).members
    assert {c.phrase: c.count for c in members} == {"заострённый кол": 1, "заострённая палка": 2, "заострённый нос": 1}
    assert {(c.predicate, c.relation) for c in members} == {("заострённый", "modifier")}
    assert next(c.example for c in members if c.noun == "кол") == "Вбили заострённые колья."
    assert {c.noun: c.occurrences for c in collocates(model, "заострённый")} == {"кол": 1, "палка": 2, "нос": 1}
    assert [line.match for line in concordance(model, "заострённый", "кол")] == ["заострённые колья"]
    assert [c.noun for c in collocates(model, "заострить", relation="subject")] == ["мастер"]


def test_a_participle_beside_its_verb_is_refused(model):
    with pytest.raises(FramekitError, match="one vector for заострённый and заострить"):
        draft_questionnaire(model, ["заострённый", "заострить"])


@pytest.mark.parametrize("command", ["questionnaire", "collocates", "suggest"])
def test_a_noun_is_no_word_of_a_field(planted_model, cli, command):
    assert "'нож' is a noun" in cli(command, "нож", "--model", planted_model.path, fails=True).stderr


def test_words_with_commas_between(planted_model, cli):
    drafts = (
        cli("questionnaire", *words, "--model", planted_model.path, "--json").stdout
        for words in (["острый", "качаться"], ["острый,", "качаться"], ["острый+качаться"])
    )
    assert len(set(drafts)) == 1


def test_neighbours_of_an_inflected_form(planted_model, cli):
    one, other = (cli("neighbours", word, "--model", planted_model.path).stdout for word in ("сабля", "саблями"))
    assert one == other


def test_one_is_no_context(tmp_path):
    (tmp_path / "a.txt").write_text("A heavy bag fell. A heavy box fell. A heavy stone fell. The heavy ones fell. " * 2)
    model = build_model(tmp_path / "a.txt", tmp_path / "model", language="en")
    assert "one" in [collocate.noun for collocate in collocates(model, "heavy")]
    assert {c.noun for c in draft_questionnaire(model, "heavy", min_size=1).members} == {"bag", "box", "stone"}


def test_a_list_of_phrases_as_a_speaker_writes_them(planted_model, cli, tmp_path):
    (tmp_path / "only.txt").write_text("phrases\nОстрая сабля\nострые ножи\n\nострое лезвие\n", "cp1251")
    result = cli("questionnaire", "--model", planted_model.path, "--only", tmp_path / "only.txt", "--all", "--json")
    found = {context["noun"]: context["count"] for context in json.loads(result.stdout)["contexts"]}
    assert found == {"сабля": 6, "нож": 6, "лезвие": 6}


def test_a_title_that_may_be_a_phrase_is_named(tmp_path, caplog):
    (tmp_path / "only.txt").write_text("sharp knife\npredicate_noun\nsharp_saw\n")
    assert read_phrase_list(tmp_path / "only.txt") == ["sharp_saw"]
    assert "line 1: 'sharp knife' is taken for a title" in caplog.text


def test_json_is_cleaned_like_a_sheet(tmp_path):
    (tmp_path / "q.json").write_text(
        json.dumps({"contexts": [{"cluster": 1.0, "predicate": "острыи\u0306", "noun": " нож"}]})
    )
    (context,) = read_questionnaire(tmp_path / "q.json").members
    assert (context.cluster, context.name) == ("1", "острый_нож")


@pytest.mark.parametrize("command", [["neighbours", "a"], ["export"], ["questionnaire"]])
def test_an_input_is_not_written_over(cli, tmp_path, command):
    (path := tmp_path / "a.txt").write_text("a 1 2\nb 2 1\n")
    assert "is an input" in cli(*command, "--vectors", path, "-o", path, fails=True).stderr
    assert path.read_text() == "a 1 2\nb 2 1\n"
