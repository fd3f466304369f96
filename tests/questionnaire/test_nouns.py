"""What the noun lexicon and the counts add to a draft: names, meanings, and no repeats or noise."""

import json
from dataclasses import replace

import numpy as np
import pytest

from framekit import lexicon
from framekit.model.build import build_model
from framekit.model.model import Model
from framekit.model.noun_labels import NounLabels, columns, of_feature
from framekit.model.words import Words
from framekit.questionnaire import Context, draft_questionnaire, naming, read_questionnaire, write_questionnaire
from framekit.questionnaire.abroad import SecondLanguage
from framekit.questionnaire.describers import SamePredicate
from framekit.questionnaire.plainness import plainness
from framekit.questionnaire.topology import telling
from framekit.table.sheets import read_sheets, write_rows


@pytest.fixture(scope="module")
def russian():
    return Model.starter("ru")


@pytest.fixture(scope="module")
def wet(russian):
    return draft_questionnaire(russian, ["мокрый", "влажный", "сырой"])


def by_id(draft):
    return {context.id: context for context in draft.members}


def test_edges_points_and_pointed_shapes_are_three_frames(russian):
    found = by_id(draft_questionnaire(russian, "острый"))
    assert len({found[f"острый_{noun}"].frame for noun in ("нож", "игла", "нос")}) == 3
    assert (found["острый_нож"].central, found["острый_нож"].frame) == (True, "острый: blades")
    assert (found["острый_нож"].meaning, found["острый_боль"].meaning) == ("direct", "figurative")


def test_a_short_draft_keeps_frequent_phrases_and_leads_with_typical_ones(russian):
    draft = draft_questionnaire(russian, "острый", length=42)
    found = by_id(draft)
    assert found["острый_боль"].central
    assert draft.clusters()[found["острый_нос"].cluster][0].noun != "глаз"


def test_shape_weighs_more_where_it_tells_the_words_apart(russian):
    labels = NounLabels(Words(russian), "ru")
    fields = (["тонкий", "узкий"], ["мокрый", "влажный"], ["тонкий"])
    thin, wet, alone = (telling(labels, words) for words in fields)
    assert thin > 0.15 > wet >= alone == 0


def test_near_synonyms_share_the_frame_of_the_same_nouns(wet):
    found = by_id(wet)
    assert len({found[f"{word}_земля"].cluster for word in ("мокрый", "влажный", "сырой")}) == 1


def test_words_that_are_no_synonyms_are_not_alike(russian):
    contexts = [Context("", word, "земля") for word in ("мокрый", "влажный", "круглый")]
    rows = SamePredicate(model=russian).describe(contexts)[0].rows
    assert (rows @ rows[0]).tolist() == pytest.approx([1, 1, 0], abs=0.2)


def test_every_frame_has_its_own_name_a_definition_and_a_meaning(wet):
    assert len(wet.frames) == len(wet.clusters())
    assert all(frame.definition and frame.meaning for frame in wet.frames.values())


def test_the_commonest_phrase_is_asked_about_unless_it_is_an_idiom(wet):
    assert not by_id(wet)["мокрый_курица"].central
    for name in wet.clusters():
        members = [one for one in wet.members if one.cluster == name and one.id != "мокрый_курица"]
        assert max(one.count for one in members if one.central) == max(one.count for one in members)


def test_diminutives_count_for_their_nouns_and_slurs_and_names_are_not_asked(tmp_path):
    text = "Вот красный нос. Вот красный носик. Вот красная щека. Вот красное ухо. " + "Это Красная площадь. " * 3
    (tmp_path / "a.txt").write_text(text + "Вот красная жопа. " * 3, "utf-8")
    draft = draft_questionnaire(build_model(tmp_path / "a.txt", tmp_path / "m", language="ru"), "красный", min_size=1)
    assert {c.noun: c.count for c in draft.contexts} == {"нос": 2, "щека": 1, "ухо": 1}


def test_an_unlisted_noun_is_a_less_plain_example(russian):
    listed, unlisted = plainness(
        [Context("", "острый", noun) for noun in ("нож", "ъъъ")], NounLabels(Words(russian), "ru")
    )
    assert listed > unlisted > -np.inf


def test_a_nouns_neighbours_mostly_give_its_class(russian):
    labels = NounLabels(Words(russian), "ru")
    nouns = [noun for noun in lexicon.words("ru")[::20] if noun in russian.space]
    guessed = labels.guessed([russian.space.index(noun) for noun in nouns]) * of_feature("class")
    names = list(columns())
    right = [names[row.argmax()] in lexicon.features(noun, "ru") for noun, row in zip(nouns, guessed, strict=True)]
    assert np.mean(right) > 0.5


def test_the_other_nouns_choose_a_nouns_sense(russian):
    labels = NounLabels(Words(russian), "ru")
    kinds = [labels.in_field(["коса", *rest.split()])["коса"].values("kind") for rest in ("нож серп", "волос борода")]
    assert kinds == [("blade",), ("hair",)]


def test_a_dictionary_brings_the_lexicon_to_another_language(tmp_path, cli):
    nouns = {"veitsi": "knife", "miekka": "sword", "kirves": "axe", "suru": "grief", "ilo": "joy", "viha": "anger"}
    (tmp_path / "fi.txt").write_text(" ".join(f"terävä {noun} x{at % 2} ." for at, noun in enumerate([*nouns] * 3)))
    (tmp_path / "words.tsv").write_text("fi\ten\n" + "".join(f"{own}\t{word}\n" for own, word in nouns.items()))
    source = ["--corpus", tmp_path / "fi.txt", "--as-is", "--lang", "fi"]
    result = cli("questionnaire", "terävä", *source, "--dictionary", tmp_path / "words.tsv", "--json")
    frames = {row["noun"]: row["suggestion"] for row in json.loads(result.stdout)["contexts"]}
    assert frames == {noun: "terävä: blades" if at < 3 else "terävä: feelings" for at, noun in enumerate(nouns)}


def test_a_second_language_shows_which_words_the_nouns_take(russian):
    nouns = ["стена", "слой", "книга", "губа", "улица", "дорога", "река", "поле", "плечо", "лестница"]
    abroad = SecondLanguage(Model.starter("en"), NounLabels(Words(russian), "ru"))
    words, rows = abroad.uses([Context("", "широкий", noun) for noun in nouns])
    assert "broad" in words
    assert rows[nouns.index("улица")] @ rows[nouns.index("дорога")] > rows[nouns.index("улица")] @ rows[1]


def test_every_kind_and_class_has_a_name():
    needed = {label for label in lexicon.vocabulary() if label.startswith(("kind=", "class="))}
    assert needed <= naming._names().keys() <= lexicon.vocabulary().keys()


@pytest.mark.parametrize("row", [0, 2])
def test_a_definition_typed_in_any_row_replaces_the_drafted_one(wet, tmp_path, row):
    write_questionnaire(replace(wet, members=wet.contexts[:3]), path := tmp_path / "q.tsv")
    header, *rows = (list(one.cells) for one in read_sheets(path)[0].rows)
    rows[row][header.index("definition")] = "Wet skin"
    write_rows(path, header, rows)
    assert {context.definition for context in read_questionnaire(path).members} == {"Wet skin"}
