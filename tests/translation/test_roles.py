"""Situations with several participants: their markers, their sentences, and the sheet that holds them."""

import pytest

from framekit import Argument, Model
from framekit.errors import FramekitError
from framekit.questionnaire import read_questionnaire
from framekit.speakers import plan_interview
from framekit.table.sheets import read_records, write_rows
from framekit.translation import open_dictionaries, read_corrections, read_translation, translate, write_translation

QUESTIONNAIRE = """predicate\tnoun\trelation\targuments\ttext\tlanguage
падать/упасть\tкамень\tsubject\toblique (с+Gen): крыша\tкамень упал с крыши\tru
падать/упасть\tвода\toblique (в+Acc)\t\tкто-то упал в воду\tru
резать\tхлеб\tobject\toblique (Ins): нож\tкто-то режет хлеб ножом\tru
махать\tрука\toblique (Ins)\t\tкто-то машет рукой\tru
\t\t\t\tлавина сошла с гор\tru
"""
WORDS = """ru\ten\tfr\tde\tit
падать\tfall\ttomber\tfallen\tcadere
резать\tcut\tcouper\tschneiden\ttagliare
махать\twave\tagiter\twinken\tagitare
камень\t\t\t\tpietra
крыша\t\t\t\ttetto
"""


@pytest.fixture
def translating(tmp_path):
    (tmp_path / "words.tsv").write_text(WORDS, encoding="utf-8")

    def run(to, name="out.tsv", questionnaire=QUESTIONNAIRE, **options):
        (tmp_path / "q.tsv").write_text(questionnaire, encoding="utf-8")
        options["model"] = Model.starter(to) if to != "it" else None
        sources, earlier = open_dictionaries([tmp_path / "words.tsv"]), read_corrections(tmp_path / name)
        result = translate(read_questionnaire(tmp_path / "q.tsv"), to, sources, corrections=earlier, **options)
        write_translation(result, tmp_path / name)
        return result

    return run


def edit(path, source_phrase, **cells):
    rows = [dict(row) for row in read_records(path, ["noun"])]
    next(row for row in rows if row["source_phrase"] == source_phrase).update(cells)
    write_rows(path, list(rows[0]), [list(row.values()) for row in rows])


def prompts(path):
    return [question.prompt for question in plan_interview(read_translation(path)).questions]


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ("fr", ["la pierre tombe du toit", "quelqu'un tombe dans l'eau", "quelqu'un coupe le pain avec le couteau"]),
        ("de", ["der Stein fiel vom Dach", "jemand fiel ins Wasser", "jemand schnitt das Brot mit dem Messer"]),
        ("en", ["from the roof", "someone fell into the water", "someone cut the bread with the knife"]),
    ],
)
def test_each_participant_gets_the_target_languages_marker(translating, to, expected):
    for choice, sentence in zip(translating(to).nouns, expected, strict=False):
        assert choice.text.endswith(sentence)


def test_an_oblique_becomes_an_object_where_the_corpus_has_it_so(translating):
    assert translating("en").nouns[3].participants == (Argument("hand", "object"),)


def test_a_role_that_is_not_stated_comes_from_the_corpus(translating):
    unstated = QUESTIONNAIRE.replace("\tsubject\t", "\t\t").replace("\tobject\t", "\t\t")
    assert [one.text for one in translating("fr", "a.tsv", unstated).nouns] == [
        one.text for one in translating("fr").nouns
    ]


@pytest.mark.parametrize("name", ["fr.tsv", "fr.xlsx"])
def test_the_sheet_keeps_situations_and_corrections(translating, tmp_path, name):
    def situations(translation):
        return [(choice.participants, choice.text) for choice in translation.nouns]

    path, first = tmp_path / name, translating("fr", name)
    assert situations(read_translation(path)) == situations(first)
    assert not any(choice.corrected for choice in read_translation(path).choices)
    edit(path, "камень упал с крыши", arguments="oblique (de): balcon")
    edit(path, "кто-то упал в воду", phrase="il est tombé à l'eau")
    edit(path, "кто-то режет хлеб ножом", noun="fromage")
    edit(path, "лавина сошла с гор", phrase="une avalanche descend")
    expected = {"la pierre tombe du balcon", "il est tombé à l'eau", "une avalanche descend"}
    expected.add("quelqu'un coupe le fromage avec le couteau")
    assert expected <= set(prompts(path))
    for _ in range(2):
        assert expected <= {choice.text for choice in translating("fr", name).nouns}
    assert expected <= set(prompts(path))
    edit(path, "камень упал с крыши", arguments="de: toit")
    with pytest.raises(FramekitError, match="'de' is not a role"):
        read_translation(path)


def test_wording_alone_passes_through(translating, caplog):
    last = translating("fr").nouns[-1]
    assert (last.context.text, last.word, last.text) == ("лавина сошла с гор", "", "")
    assert last.status == "wording only: not translated"
    assert "stay untranslated: лавина сошла с гор" in caplog.text
    assert translating("fr", "only.tsv", "text\nлавина сошла\n").nouns[0].status == last.status


def test_a_missing_participant_leaves_no_sentence(translating, tmp_path):
    first = translating("fr", questionnaire=QUESTIONNAIRE.replace("крыша", "стреха-то")).nouns[0]
    assert (first.status, first.text, first.is_whole) == ("not found", "", False)
    assert read_translation(tmp_path / "out.tsv").nouns[0].arguments == first.arguments


def test_a_made_sentence_does_not_stand_for_a_wording_that_says_more(translating, tmp_path):
    translating("fr", questionnaire=QUESTIONNAIRE.replace("камень упал", "камень медленно упал"))
    assert "la pierre tombe du toit" not in prompts(tmp_path / "out.tsv")


def test_a_further_language_brings_its_markers(translating, tmp_path):
    assert translating("it").nouns[0].status == "preposition not found"
    (tmp_path / "markers.csv").write_text("Role;Gloss;Italian\nsource;off;da\n", encoding="utf-8")
    first = translating("it", markers=tmp_path / "markers.csv").nouns[0]
    assert first.participants == (Argument("pietra", "subject"), Argument("tetto", "oblique", "da"))
    assert prompts(tmp_path / "out.tsv") == ["pietra … da tetto"]
