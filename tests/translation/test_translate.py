import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit.errors import FramekitError
from framekit.questionnaire import Context, Questionnaire
from framekit.table.sheets import read_records, write_rows
from framekit.translation import (
    Choice,
    Sense,
    Source,
    Translation,
    open_dictionaries,
    read_translation,
    translate,
    write_translation,
)


class Toy(Source):
    """Entries as ``word: a, b; c``, with a semicolon between senses."""

    edited = True

    def __init__(self, name, *entries):
        self.name = name
        self.entries = {
            word: [s.split(", ") for s in rest.split("; ")] for word, rest in (e.split(": ") for e in entries)
        }

    def directions(self):
        return [tuple(self.name.split("-"))]

    def senses(self, word, pos, direction):
        return [Sense(tuple(words), 0.5**rank) for rank, words in enumerate(self.entries.get(word, ()))]

    def headwords(self, translation, direction):
        return [word for word, senses in self.entries.items() if any(translation in words for words in senses)]


def asking(predicates, nouns="ведро", language="ru"):
    pairs = ((predicate, noun) for predicate in predicates.split() for noun in nouns.split())
    return Questionnaire(tuple(Context("1", *pair, language=language) for pair in pairs))


AHEAD = Toy("ru-en", "мокрый: wet, sodden, soft; tearful", "ведро: pail, bucket")
BACK = Toy("en-ru", "wet: мокрый", "soft: мягкий; тихий; мокрый", "bucket: ведро")


def test_an_unverified_word_is_kept_and_a_rejected_one_is_not():
    result = translate(asking("мокрый"), "en", [AHEAD, BACK])
    assert result.predicates == ("wet", "sodden")
    statuses = {choice.word: choice.status for choice in result.choices if not choice.context}
    assert statuses == {"wet": "verified", "sodden": "unverified", "soft": "rejected", "tearful": "unverified"}
    (noun,) = result.nouns
    assert (noun.word, noun.alternatives, noun.sources) == ("bucket", ("pail",), ("ru-en", "en-ru inverted"))


def test_the_thesis_keeps_only_what_leads_back_and_falls_back_for_absent_nouns():
    fallback = Toy("ru-en", "таз: basin", "ведро: tub", "мокрый: moist")
    result = translate(asking("мокрый", "ведро таз"), "en", [AHEAD, BACK, fallback], preset="thesis")
    assert result.predicates == ("wet",)
    assert [choice.word for choice in result.nouns] == ["bucket", "basin"]


def test_a_typed_plural_is_looked_up_by_its_lemma():
    assert translate(asking("мокрый", "Вёдра"), "en", [AHEAD]).nouns[0].word == "pail"


def test_a_missing_direction_is_inverted_or_pivoted():
    assert translate(asking("мокрый"), "en", [BACK]).predicates == ("wet",)
    result = translate(asking("мокрый"), "de", [AHEAD, Toy("de-en", "nass: wet", "Eimer: bucket")])
    assert (result.predicates, result.nouns[0].word) == (("nass",), "Eimer")
    with pytest.raises(FramekitError, match=r"No source leads from Russian to French. The sources have: ru-en"):
        translate(asking("мокрый"), "fr", [AHEAD])


def test_the_source_language_comes_from_the_dictionaries_unless_it_is_ambiguous():
    german, dutch = Toy("de-en", "warm: warm"), Toy("nl-en", "warm: hot")
    assert translate(asking("мокрый", language=""), "en", [german, AHEAD]).source_language == "ru"
    with pytest.raises(FramekitError, match=r"--from. It may be: de, nl"):
        translate(asking("warm", language=""), "en", [german, dutch])
    assert translate(asking("warm", language=""), "en", [german, dutch], source_language="Dutch").predicates == ("hot",)


def test_questionnaires_of_several_languages_merge():
    given = [asking("мокрый"), asking("nass", "Hund", "de"), asking("damp", "cellar", "en")]
    result = translate(given, "en", [AHEAD, BACK, Toy("de-en", "nass: wet", "Hund: dog")])
    assert set(result.predicates) == {"wet", "sodden", "damp"}
    assert result.choices[0].translates == ("мокрый", "nass")
    assert [(c.context.name, c.word) for c in result.nouns] == [
        ("мокрый_ведро", "bucket"),
        ("nass_Hund", "dog"),
        ("damp_cellar", "cellar"),
    ]
    assert len({choice.context.cluster for choice in result.nouns}) == 3


@pytest.fixture
def run(cli, tmp_path):
    (tmp_path / "q.csv").write_text("predicate;noun\nмокрый;ведро\nмокрый;таз\nмокрый;пол\n", encoding="utf-8")
    # The list names no languages, and is the other way round.
    words = "wet мокрый\nsoggy мокрый\nbucket ведро\npelvis таз\nfloor пол\n"
    (tmp_path / "words.txt").write_text(words, encoding="utf-8")

    def translating(output, to="en", **options):
        arguments = ["--dictionary", tmp_path / "words.txt", "--no-model", "--json", "-o", tmp_path / output]
        return cli("translate", tmp_path / "q.csv", "--to", to, *arguments, **options)

    return translating


@pytest.mark.parametrize("name", ["en.tsv", "en.xlsx"])
def test_corrections_survive_reruns(run, tmp_path, name):
    assert json.loads(run(name).stdout)["predicates"] == ["wet", "soggy"]
    rows = [row for row in read_records(tmp_path / name, ["noun"]) if row["predicate"] != "soggy"]
    rows[2].update(noun="basin", comment="a vessel")
    rows[3].update(frame="surfaces")
    rows[0]["checked by"] = "me"
    rows += [{"predicate": "damp"}, {"noun": "towel"}]
    write_rows(tmp_path / name, list(rows[0]), [[row.get(column) for column in rows[0]] for row in reversed(rows)])
    words = tmp_path / "words.txt"
    words.write_text(words.read_text("utf-8").replace("bucket", "pail").replace("floor", "ground"), "utf-8")
    for _ in range(2):
        assert json.loads(run(name).stdout)["predicates"] == ["wet", "damp"]
        nouns = read_translation(tmp_path / name).nouns
        assert [choice.word for choice in nouns] == ["pail", "basin", "ground", "towel"]
        assert (nouns[1].comment, nouns[1].alternatives, nouns[2].context.frame) == (
            "a vessel",
            ("pelvis",),
            "surfaces",
        )
        assert read_translation(tmp_path / name).choices[0].notes == (("checked by", "me"),)
    # A context leaves the questionnaire and comes back.
    whole = (tmp_path / "q.csv").read_text("utf-8")
    for text, expected in ((whole.replace("мокрый;таз\n", ""), False), (whole, True)):
        (tmp_path / "q.csv").write_text(text, "utf-8")
        run(name)
        assert ("basin" in [choice.word for choice in read_translation(tmp_path / name).nouns]) == expected


def test_another_file_is_not_overwritten(run, tmp_path):
    run("en.tsv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "is an input" in run("q.csv", fails=True).output
    assert "into English, not French" in run("en.tsv", to="fr", fails=True).output
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}
    (tmp_path / "en.tsv").write_bytes(before[tmp_path / "en.tsv"].replace(b"\ts1:", b"\ts2:"))
    assert "newer framekit" in run("en.tsv", fails=True).output


WORDS = st.text("abя=+-@'\"é", min_size=1, max_size=6)


@given(st.lists(WORDS, min_size=1, max_size=5, unique=True), WORDS)
def test_an_untouched_file_reads_back_with_no_corrections(tmp_path_factory, nouns, word):
    choices = (Choice(word, translates=(word,)), *(Choice(word, Context("1", word, noun)) for noun in nouns))
    path = tmp_path_factory.mktemp("round") / "t.csv"
    write_translation(Translation("fr", choices), path)
    assert read_translation(path) == Translation("fr", choices)


@pytest.fixture(scope="module")
def freedict(data):
    def opened(one, other):
        folder = data / "dictionaries/tei"
        return open_dictionaries(next(folder.glob(f"{a}-{b}.*")) for a, b in ((one, other), (other, one)))

    return opened


@pytest.mark.parametrize(
    ("start", "language", "expected"),
    [
        ("острый колючий", "rus", {"eng": "sharp, thorny", "fra": "", "deu": "scharf"}),
        (
            "гладкий ровный скользкий",
            "rus",
            {"eng": "smooth, even, flat, slippery, slimy", "fra": "lisse, plat, glissant", "deu": "glatt, glitschig"},
        ),
        ("толстый", "rus", {"eng": "thick, fat", "fra": "", "deu": "dick"}),
        ("тонкий", "rus", {"eng": "thin", "fra": "mince", "deu": "dünn"}),
        ("sharp", "eng", {"fra": "coupant, tranchant", "deu": "", "rus": "острый"}),
        ("smooth", "eng", {"fra": "plat, uni", "deu": "faltenlos", "rus": "гладкий"}),
        ("thick", "eng", {"fra": "dense", "deu": "dichtbewachsen, dicht bewachsen", "rus": "толстый"}),
        ("thin", "eng", {"fra": "maigre", "deu": "dünn, schütter", "rus": "тонкий"}),
    ],
)
def test_the_thesis_rule_on_freedict(freedict, start, language, expected):
    for to, words in expected.items():
        result = translate(asking(start, language=""), to, freedict(language, to), preset="thesis")
        assert ", ".join(result.predicates) == words


@pytest.mark.parametrize(
    ("to", "wanted", "figurative"),
    [
        ("eng", "sharp", "hot urgent critical spicy acute sarcastic"),
        ("fra", "tranchant pointu aigu", "critique épicé fort grave vif caustique"),
        ("deu", "scharf spitz", "akut beißend"),
    ],
)
def test_the_default_finds_the_direct_senses_without_a_model(freedict, to, wanted, figurative):
    found = set(translate(asking("острый колючий"), to, freedict("rus", to)).predicates)
    assert found >= set(wanted.split())
    assert found.isdisjoint(figurative.split())


def test_backwards_the_common_word_is_preferred():
    back = Toy("en-ru", "wet: мокрый, влажный, сырой; мокрый; дождливый; пьяный", "dank: мокрый", "bucket: ведро")
    assert translate(asking("мокрый"), "en", [back]).predicates == ("wet",)


def test_what_a_rerun_cannot_carry_over_is_in_a_backup(run, tmp_path):
    run("en.tsv")
    run("en.tsv")
    assert not (tmp_path / "framekit-backups").exists()
    edited = (tmp_path / "en.tsv").read_bytes().replace(b"no entry to translate it back", b"my own reason")
    edited += b"\t" * 13 + b"a comment in a row of its own\n"
    (tmp_path / "en.tsv").write_bytes(edited)
    run("en.tsv")
    assert [path.read_bytes() for path in (tmp_path / "framekit-backups").iterdir()] == [edited]
