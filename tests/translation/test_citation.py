"""The field's words come out lemmatised, of the right class, and once."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framekit import Argument, Model, Questionnaire
from framekit.questionnaire import Item
from framekit.translation import open_dictionaries, translate
from framekit.translation.citation import Citer
from framekit.translation.sources.entries import tidy


@pytest.fixture
def translating(tmp_path):
    def run(direction, entries, *predicates, role="subject", noun="x", **options):
        source, target = direction.split("-")
        rows = "".join(f"{word}\t{others}\n" for word, others in entries.items())
        (tmp_path / "words.tsv").write_text(f"{source}\t{target}\n{rows}", encoding="utf-8")
        contexts = tuple(Item.of(one, Argument(noun, role), language=source) for one in predicates or entries)
        return translate(Questionnaire(contexts), target, open_dictionaries([tmp_path / "words.tsv"]), **options)

    return run


@pytest.mark.parametrize(
    ("direction", "entries", "expected"),
    [
        ("ru-de", {"выпасть": "fallen aus, fiel, fiel heraus, gefallen, herausgefallen"}, {"fallen", "herausfallen"}),
        ("ru-fr", {"сдавать": "rendre, экзамен, в аренду louer"}, {"rendre", "louer"}),
        ("ru-de", {"нравиться": "gefallen"}, {"gefallen"}),
        ("ru-de", {"рвать": "abreißen riß ab, Riss, zerreißen vt A"}, {"abreißen", "zerreißen"}),
        ("ru-de", {"клониться": "sich neigen, neigen sich, neigte sich"}, {"sich neigen"}),
        ("ru-fr", {"капать": "goutte, goutter, à la renverse"}, {"goutter"}),
        ("ru-fr", {"рухнуть": "s’effondrer, se effondrer, s'écrouler sur qn"}, {"s'effondrer", "s'écrouler"}),
        ("ru-en", {"отпасть": "to fall off, fall off, falls off"}, {"fall off"}),
        ("ru-en", {"пилить": "saw", "валить": "fell"}, {"saw", "fell"}),
        ("ru-en", {"заметить": "spot, panic"}, {"spot", "panic"}),
        ("ru-fr", {"смеяться": "rire, pierre, fer"}, {"rire"}),
        ("ru-de", {"поить": "tränken, spitzen, nass"}, {"tränken", "spitzen"}),
        ("en-ru", {"fall": "падать, упасть, падение, рухнул"}, {"падать/упасть", "рухнуть"}),
        ("en-ru", {"throw": "кидать, кинуть, бросить, бросать"}, {"кидать/кинуть", "бросать/бросить"}),
        ("en-ru", {"sway": "качаться/качнуться, качаться, качать"}, {"качаться/качнуться", "качать"}),
    ],
)
def test_verbs(translating, direction, entries, expected):
    result = translating(direction, entries)
    assert sorted(choice.word for choice in result.choices if not choice.context) == sorted(expected)
    assert set(result.predicates) == expected


@pytest.mark.parametrize(
    ("direction", "words", "expected"),
    [
        ("ru-de", "naß, nass, Nässe, durchnässt", {"nass", "durchnässt"}),
        ("ru-fr", "mouiller, mouillé, mouillée, humide", {"mouillé", "humide"}),
        ("ru-en", "wet, through, dripping, wetness, buttery", {"wet", "dripping", "buttery"}),
        ("ru-fr", "fort, distrait, force", {"fort", "distrait"}),
        ("ru-de", "weise, verworren", {"weise", "verworren"}),
        ("ru-fi", "märkä, kastella", {"märkä", "kastella"}),
    ],
)
def test_adjectives(translating, direction, words, expected):
    assert set(translating(direction, {"мокрый": words}, role="modifier").predicates) == expected


def test_a_word_of_another_class_is_shown_if_there_is_no_other(translating):
    result = translating("ru-fr", {"капать": "goutte"})
    assert (result.predicates, result.choices[0].word, result.choices[0].reason) == ((), "goutte", "not a verb")


def test_the_thesis_takes_words_as_they_stand(translating):
    result = translating("ru-de", {"падать": "fiel, fallen"}, preset="thesis")
    assert [choice.word for choice in result.choices if not choice.context] == ["fiel", "fallen"]


def test_a_source_lexeme_is_looked_up_by_all_its_lemmas(translating):
    result = translating("ru-de", {"падать": "fallen", "упасть": "hinfallen"}, "падать/упасть")
    assert result.origins == {"fallen": ("падать/упасть",), "hinfallen": ("падать/упасть",)}
    assert translating("de-en", {"neigen": "lean"}, "sich neigen").predicates == ("lean",)


def test_a_model_resolves_the_cited_forms():
    for language, word in {"en": "to fall off", "de": "fiel ab", "fr": "se effondrer"}.items():
        model, cited = Model.starter(language), Citer(language, "verb").cite(word)
        assert model.words[model.find(cited)] == cited


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from("sich se s' to fallen fiel ab tomber fall off / a/b - Haus".split()), max_size=4))  # noqa: SIM905
def test_citing_twice_changes_nothing(parts):
    for language in ("de", "fr", "en"):
        citer = Citer(language, "verb")
        cited = citer.cite(" ".join(parts))
        assert citer.cite(cited) == cited


def test_markup_and_grammar_notes_are_taken_off():
    given = ["Schw<u>ä</u>che", "<b>nass</b>", "Unruhen f pl", "Fell )", "d&#39;or", "répondre de qn", "Vitamin A"]
    assert list(map(tidy, given)) == ["Schwäche", "nass", "Unruhen", "Fell", "d'or", "répondre de", "Vitamin A"]


def test_the_lexicon_supplies_nouns_and_yields_to_a_list(translating):
    verbs = {"падать": "tomber"}
    assert translating("ru-fr", verbs, noun="камень").nouns[0].word == "pierre"
    assert translating("ru-fr", verbs, noun="камень", lexicon=False).nouns[0].status == "not found"
    assert translating("ru-fr", verbs, noun="камень", preset="thesis").nouns[0].word == ""
    own = translating("ru-fr", verbs | {"камень": "moellon"}, "падать", noun="камень", model=Model.starter("fr"))
    assert own.nouns[0].word == "moellon"


@pytest.mark.parametrize("pos", ["noun", "adjective", "verb"])
def test_a_pronunciation_between_slashes_is_no_translation(pos):
    assert Citer("fr", pos).cite("/kuto/") == ""
