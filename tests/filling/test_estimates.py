import shutil

import pytest
from scipy.stats import binomtest

from framekit import Argument, Context, Lexeme, Model, Questionnaire, build_model, fill
from framekit.filling.cells import share_interval
from framekit.translation import Choice, ParallelCorpus, Translation


def asking(language, role="", **frames):
    """Each frame is a predicate and its nouns."""
    return Questionnaire(
        tuple(
            Context.of(text.split()[0], Argument(noun, role), frame=frame, language=language)
            for frame, text in frames.items()
            for noun in text.split()[1:]
        )
    )


def filled(asked, language, **options):
    return {cell.phrase: cell for *_, cell in fill(asked, Model.starter(language), **options).cells()}


@pytest.mark.parametrize("own", ["tomber", "chuter", "s'effondrer"])
def test_a_soldier_may_fall(own):
    asked = asking("fr", "subject", people=f"{own} soldat officier homme", rain="tomber pluie neige")
    assert filled(asked, "fr", words=["tomber"])["tomber_soldat"].answer is not False


@pytest.mark.parametrize(
    ("language", "wet", "damp", "nouns"),
    [("fr", "mouillé", "humide", "trottoir toit route"), ("de", "nass", "feucht", "Dach Straße Gehweg")],
)
@pytest.mark.parametrize("source", ["мокрый", "влажный", "сырой"])
@pytest.mark.parametrize("alone", [True, False])
def test_a_near_synonym_is_not_rejected_for_its_silence(language, wet, damp, nouns, source, alone):
    contexts = asking("ru", surface=f"{source} тротуар крыша дорога").contexts
    choices = [Choice(wet, translates=("мокрый",)), Choice(damp, translates=("влажный",))][: 2 - alone]
    choices += map(Choice, nouns.split(), contexts)
    assert False not in {cell.answer for cell in filled(Translation(language, tuple(choices)), language).values()}


def test_a_word_is_spared_where_its_near_synonym_takes_the_noun():
    cells = filled(asking("fr", ground="humide sol herbe pavé"), "fr", words=["humide", "mouillé", "trempé"])
    assert False not in {cell.answer for cell in cells.values()}
    assert filled(asking("en", face="wet cheek eye"), "en", words=["damp"])["damp_cheek"].answer is not False


def test_a_far_rarer_or_far_commoner_word_is_not_rejected_for_its_silence():
    owing = asking("en", money="heavy debt expense responsibility", walls="massive wall gate")
    assert filled(owing, "en")["massive_debt"].answer is None
    assert filled(asking("fr", land="aride plaine steppe lande"), "fr", words=["sec"])["sec_plaine"].answer is None


def test_words_of_unstated_origin_are_compared_with_the_predicate_across_languages():
    contexts = asking("ru", things="мокрый трава одежда волос").contexts
    nouns = tuple(map(Choice, ["grass", "clothes", "hair"], contexts))
    cells = filled(Translation("en", nouns), "en", words=["wet", "long", "loud"])
    assert (cells["wet_grass"].answer, cells["loud_grass"].answer) == (True, False)
    # Both are common phrases, but they do not say that the thing is wet.
    assert cells["long_grass"].count > 10 and True not in (cells["long_grass"].answer, cells["long_hair"].answer)


def test_one_of_several_translations_needs_more_than_a_stray_use():
    contexts = asking("ru", blades="острый нож сабля", shapes="острый нос подбородок").contexts
    choices = [Choice(word, translates=("острый",)) for word in ("aigu", "pointu", "tranchant")]
    choices += map(Choice, ["couteau", "sabre", "nez", "menton"], contexts)
    cells = filled(Translation("fr", tuple(choices)), "fr")
    assert cells["aigu_couteau"].count and (cells["aigu_couteau"].answer, cells["pointu_nez"].answer) == (None, True)


@pytest.mark.parametrize(
    ("role", "frame"),
    [("", "wet grass towel theory"), ("subject", "fall justice mathematics"), ("object", "drink wine milk chair")],
)
def test_a_context_does_not_vouch_for_itself(role, frame):
    assert filled(asking("en", role, odd=frame), "en")[f"{frame.split()[0]}_{frame.split()[-1]}"].answer is not True


def test_an_oblique_is_not_counted_as_a_subject():
    (cell,) = filled(asking("ru", "oblique", goal="падать снег"), "ru").values()
    (subject,) = filled(asking("ru", "subject", snow="падать снег"), "ru").values()
    assert subject.answer and cell.answer is None and cell.count < subject.count


def test_a_word_of_another_meaning_is_rejected():
    cells = filled(asking("en", land="tall tree man tower", voice="deep voice sigh silence"), "en")
    assert (cells["deep_tower"].answer, cells["deep_tower"].basis) == (False, "estimated")
    assert (cells["tall_tower"].answer, cells["tall_tower"].basis) == (True, "attested")
    seen = cells["tall_tree"].count
    assert f"share of the noun {seen} of {seen + cells['deep_tree'].count} (" in cells["tall_tree"].comment


def test_an_unknown_word_or_noun_is_never_rejected():
    cells = filled(asking("en", land="high hill mountain zorblat"), "en", words=["high", "deep", "glorpy"])
    assert {cells[phrase].answer for phrase in ("glorpy_hill", "deep_zorblat")} == {None}


def test_the_lemmas_of_a_lexeme_add_up():
    asked = asking("ru", "subject", snow="падать снег")
    cells = filled(asked, "ru", words=["падать", "упасть", "падать/упасть"])
    assert cells["падать/упасть_снег"].count == cells["падать_снег"].count + cells["упасть_снег"].count > 0
    assert cells["падать/упасть_снег"].answer


def test_an_object_is_not_counted_as_a_subject():
    both = Questionnaire(
        tuple(
            Context(role, predicate="break", arguments=(Argument("silence", role),), language="en")
            for role in ("subject", "object")
        )
    )
    subject, object_ = (cell.count for *_, cell in fill(both, Model.starter("en")).cells())
    assert object_ > 5 * subject


@pytest.mark.parametrize(("part", "whole"), [(1, 2), (3, 40), (99, 100)])
def test_the_interval_of_a_share(part, whole):
    assert share_interval(part, whole) == pytest.approx(binomtest(part, whole).proportion_ci(method="wilson"), 1e-6)


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twice")
    pairs = [
        *[("Он взял мокрое ведро.", "He took the wet bucket.")] * 2,
        ("Дорога была мокрой.", "The road was wet."),
        ("Он уронил мокрое полотенце.", "He dropped the towel, wet as it was."),
        *[("Старый человек видел большую собаку.", "The old man saw a big dog.")] * 4,
    ]
    for name, lines in zip(("ru", "en"), zip(*pairs, strict=True), strict=True):
        (folder / f"{name}.txt").write_text("\n".join(lines), encoding="utf-8")
        shutil.copy(folder / f"{name}.txt", folder / f"copy.{name}")
    build_model([folder / "en.txt"], folder / "model", language="en", workers=1)
    return folder


def translated(*nouns):
    russian = {"bucket": "ведро", "road": "дорога", "towel": "полотенце", "idea": "идея"}
    contexts = asking("ru", things=" ".join(["мокрый", *map(russian.get, nouns)])).contexts
    return Translation("en", (Choice("wet", translates=("мокрый",)), *map(Choice, nouns, contexts)))


@pytest.mark.parametrize(("model", "copies"), [(False, 1), (False, 2), (True, 1), (True, 2)])
def test_a_text_given_twice_counts_once(texts, model, copies):
    parallel = [
        ParallelCorpus(texts / "copy.ru", texts / "copy.en"),
        ParallelCorpus(texts / "ru.txt", texts / "en.txt"),
    ]
    opened = Model(texts / "model") if model else None
    table = fill(translated("bucket", "road", "towel"), opened, parallel=parallel[:copies])
    assert [cell.count for *_, cell in table.cells()] == [2, 1, 1]


@pytest.mark.parametrize("noun", ["road", "towel"])
def test_one_predicative_or_translated_use_does_not_grant_a_frame(texts, noun):
    table = fill(translated(noun, "idea"), parallel=[ParallelCorpus(texts / "ru.txt", texts / "en.txt")])
    cell = next(table.cells())[2]
    assert (cell.answer, cell.basis, cell.count) == (True, "inferred", 1)
    frame = table.by_frame().cell(Lexeme("English", "wet"), "things")
    assert (frame.answer, frame.guess) == (None, True)
