"""A verb is looked for with all of a context's participants, and weaker signs count for less."""

from dataclasses import replace

import pytest

from framekit import Argument, Model, Questionnaire, build_model, fill
from framekit.questionnaire import Item
from framekit.translation import Choice, ParallelCorpus, Translation

CLAUSES = {
    "The stone fell from the roof.": 2,
    "The stone fell off the roof.": 1,
    "The apple fell on the roof.": 3,
    "The boy fell into the river.": 2,
    "The snow fell into the eye.": 2,
    "The man tumbled into the ditch.": 1,
    "She cut the bread with a knife.": 1,
}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("situations")
    (folder / "text.txt").write_text("".join(f"{one}\n\n" * times for one, times in CLAUSES.items()), encoding="utf-8")
    return build_model([folder / "text.txt"], folder / "model", language="en", workers=1)


def subject(noun):
    return Argument(noun, "subject")


def oblique(marker, noun):
    return Argument(noun, "oblique", marker)


def cell(model, *arguments, verb="fall", text="", **options):
    asked = Questionnaire((Item.of(verb, *arguments, language="en", text=text),))
    return next(iter(fill(asked, model, **options).cells()))[-1]


def from_russian(*arguments, word="fall", to="en"):
    context = Item.of("падать/упасть", subject("камень"), oblique("с+Gen", "крыша"), language="ru")
    choices = Choice(word, translates=(context.predicate,)), Choice(arguments[0].lemma, context, arguments=arguments)
    return Translation(to, choices)


def test_the_whole_clause_is_attested(model):
    found = cell(model, Argument("bread", "object"), oblique("with", "knife"), verb="cut")
    assert (found.answer, found.basis, found.count) == (True, "attested", 1)
    assert (found.phrase, found.example) == ("cut_bread_with knife", "She cut the bread with a knife.")


def test_any_marker_of_the_role_counts_and_no_other(model):
    ((*_, found),) = fill(from_russian(subject("stone"), oblique("off", "roof")), model).cells()
    assert (found.answer, found.count) == (True, 3)
    ((*_, found),) = fill(from_russian(subject("apple"), oblique("off", "roof")), model).cells()
    assert (found.answer, found.guess, found.count) == (None, True, 0)
    assert found.comment == "not seen whole; seen apart: apple 3, off roof 3"


def test_kin_of_the_other_participants_give_an_inference(model):
    found = cell(model, subject("man"), oblique("into", "river"))
    assert (found.answer, found.basis, found.count) == (True, "inferred", 0)
    assert "boy" in found.comment
    # A person alone tells nothing, and a stone is no kin of a boy.
    assert cell(model, subject("boy"), oblique("into", "ditch")).answer is None
    assert cell(model, subject("stone"), oblique("into", "river")).answer is None


def test_a_subject_that_is_left_out_is_someone(model):
    assert cell(model, oblique("into", "river")).answer is True
    assert cell(model, oblique("into", "eye")).answer is None


def test_a_lone_participant_does_not_answer_for_another_verb(model):
    contexts = (Item.of(verb, oblique("into", "river"), language="en") for verb in ("fall", "tumble"))
    cells = fill(Questionnaire(tuple(contexts)), model).cells()
    assert [found.answer for lexeme, _, found in cells if lexeme.form == "fall"] == [True, None]


def test_lexemes_of_several_lemmas_or_words(model):
    assert cell(model, subject("man"), oblique("into", "ditch"), verb="fall/tumble").count == 1
    assert cell(model, subject("stone"), oblique("off", "roof"), verb="fall off").count == 1


def test_less_than_the_context_gives_only_a_guess(model):
    arguments = subject("stone"), oblique("from", "roof")
    assert cell(model, *arguments, text="the stone fell from the roof").answer is True
    assert cell(model, *arguments, text="the stone slowly fell from the roof").answer is None
    ((*_, found),) = fill(from_russian(subject("stone"), oblique("from", "")), model).cells()
    assert found.answer is None


def test_a_starter_answers():
    translation = from_russian(subject("larme"), oblique("de", "œil"), word="tomber", to="fr")
    ((*_, found),) = fill(translation, Model.starter("fr")).cells()
    assert (found.answer, found.basis) == (True, "attested")


def test_parallel_text_answers_by_its_clauses_and_by_its_original(tmp_path):
    (tmp_path / "ru.txt").write_text("Камень упал с крыши.\nКамень падает с крыши.\nОн спал.\n", encoding="utf-8")
    german = "Der Stein fiel vom Dach herab.\nDa stürzte er.\nEr schlief.\n"
    (tmp_path / "de.txt").write_text(german, encoding="utf-8")
    translation = from_russian(subject("Stein"), oblique("von", "Dach"), word="herabfallen", to="de")
    translation = replace(translation, choices=(Choice("stürzen"), Choice("schlafen"), *translation.choices))
    table = fill(translation, parallel=[ParallelCorpus(tmp_path / "ru.txt", tmp_path / "de.txt")])
    cells = {lexeme.form: found for lexeme, _, found in table.cells()}
    assert (cells["herabfallen"].answer, cells["herabfallen"].example) == (True, "Der Stein fiel vom Dach herab.")
    assert (cells["stürzen"].answer, cells["stürzen"].guess) == (None, True)
    assert not (cells["schlafen"].answer or cells["schlafen"].guess)
