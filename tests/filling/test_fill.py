import json
from math import log2

import pytest

from framekit.errors import FramekitError
from framekit.model.build import build_model
from framekit.model.model import Model
from framekit.questionnaire import Context, Questionnaire
from framekit.table import Lexeme, read_table, read_tables
from framekit.translation import fill, open_dictionary, translate

#: Adjective, noun and count.
PHRASES = [
    *(("wet", noun, 3) for noun in ("towel", "shirt", "sock")),
    *(("damp", noun, 3) for noun in ("cellar", "cave", "attic")),
    ("wet", "man", 1),
    ("old", "man", 60),
    ("old", "woman", 60),
    ("old", "barn", 2),
]
FRAMES = {"cloth": "towel shirt sock scarf", "rooms": "cellar cave attic barn", "people": "man woman", "odd": "idea"}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fill")
    text = "".join(f"They saw the {adjective} {noun}.\n\n" * count for adjective, noun, count in PHRASES)
    (folder / "text.txt").write_text(text + "The road was wet.\n", encoding="utf-8")
    return build_model([folder / "text.txt"], folder / "model", language="en", workers=1)


def filled(model, frames=FRAMES, **options):
    contexts = [Context(frame, "wet", noun) for frame, nouns in frames.items() for noun in nouns.split()]
    table = fill(Questionnaire((*contexts, Context("rooms", "damp", "cave", central=False))), model, **options)
    return {cell.phrase: cell for *_, cell in table.cells()}


def test_the_thesis_rule(model):
    cells = filled(model, preset="thesis")
    total = sum(count for *_, count in PHRASES)
    assert (cells["wet_towel"].answer, cells["wet_towel"].count) == (True, 3)
    assert cells["wet_towel"].score == pytest.approx(log2(3 * total / (10 * 3)), abs=1e-3)
    assert cells["wet_towel"].example == "They saw the wet towel."
    # Seen less than by chance; missing where chance gives four; missing where it gives next to none.
    assert [cells[phrase].answer for phrase in ("wet_man", "wet_woman", "wet_barn")] == [False, False, None]
    assert {cell.basis for cell in cells.values()} == {"attested"}


def test_a_small_corpus_rejects_nothing(model):
    cells = filled(model)
    assert {cell.answer for cell in cells.values() if not cell.count} <= {None, True}
    # Nothing is known of the first, and the second was seen, if seldom.
    assert [cells[phrase].answer for phrase in ("wet_idea", "wet_man")] == [None, None]


def test_a_predicative_use_is_inferred(model):
    cell = filled(model, {"ways": "road"})["wet_road"]
    assert (cell.answer, cell.basis, cell.count, cell.example) == (True, "inferred", 1, "The road was wet.")


def test_silence_is_not_no(model, cli, tmp_path):
    (tmp_path / "q.tsv").write_text("predicate\tnoun\nwet\ttowels\nwet\tidea\n", encoding="utf-8")
    cli("fill", tmp_path / "q.tsv", "--model", model.path, "-o", tmp_path / "t.tsv")
    assert str(read_table(tmp_path / "t.tsv").answers().tolist()) == "[[1.0, nan]]"


def test_the_corpus_rejects_a_predicate_and_chooses_a_sense(model, tmp_path):
    (tmp_path / "de-en.txt").write_text("nass wet\nnass old\nTuch sheet\nTuch towel\nHemd shirt\n", encoding="utf-8")
    asked = Questionnaire(tuple(Context("1", "nass", noun) for noun in ("Tuch", "Hemd")))
    sources = [open_dictionary(tmp_path / "de-en.txt")]
    blind, informed = translate(asked, "en", sources), translate(asked, "en", sources, model=model)
    assert informed.nouns[0].word == "towel"
    assert blind.choices[0].confidence == blind.choices[1].confidence
    assert informed.choices[0].word == "wet"
    assert informed.choices[0].confidence > informed.choices[1].confidence


def test_the_starter_model_is_taken_when_none_is_named(cli, tmp_path):
    (tmp_path / "q.tsv").write_text("predicate\tnoun\nnass\tGras\n", encoding="utf-8")
    (tmp_path / "words.txt").write_text("nass wet\nGras grass\n", encoding="utf-8")
    cli(
        "translate", tmp_path / "q.tsv", "--to", "en", "--dictionary", tmp_path / "words.txt", "-o", tmp_path / "en.tsv"
    )
    assert "by chance" in (tmp_path / "en.tsv").read_text("utf-8")
    cli("fill", tmp_path / "en.tsv", "-o", tmp_path / "t.tsv")
    cell = read_table(tmp_path / "t.tsv").cell(Lexeme("English", "wet"), "nass_Gras")
    assert (cell.answer, cell.example, cell.source) == (True, "wet grass", "en starter model")


def test_french_and_german_text_fill_one_table(cli, tmp_path):
    texts = {
        "fr": "Il a pris les serviettes mouillées. Elle a vu une vieille maison et un petit chien. " * 3,
        "de": "Nasse Tücher lagen da. Er kam mit dem nassen Tuch in das alte Haus. Der kleine Hund schlief. " * 3,
    }
    (tmp_path / "q.tsv").write_text("cluster\tpredicate\tnoun\tcount\n1\tмокрый\tполотенце\t4\n", encoding="utf-8")
    (tmp_path / "words.csv").write_text("ru,fr,de\nмокрый,mouillé,nass\nполотенце,serviette,Tuch\n", encoding="utf-8")
    for code, text in texts.items():
        (tmp_path / f"{code}.txt").write_text(text, encoding="utf-8")
        build_model([tmp_path / f"{code}.txt"], tmp_path / code, language=code, workers=1)
        own, asked = ["--model", tmp_path / code], tmp_path / f"q-{code}.tsv"
        cli("translate", tmp_path / "q.tsv", "--to", code, "--dictionary", tmp_path / "words.csv", *own, "-o", asked)
        assert json.loads(cli("fill", asked, *own, "-o", tmp_path / f"{code}.csv", "--json").stdout)["yes"] == 1
    table = read_tables([tmp_path / "fr.csv", tmp_path / "de.csv"])
    assert table.lexemes == (Lexeme("French", "mouillé"), Lexeme("German", "nass"))
    assert [table.cell(lexeme, "мокрый_полотенце").count for lexeme in table.lexemes] == [3, 6]
    assert "French is needed" in cli("fill", tmp_path / "q-fr.tsv", "--model", tmp_path / "de", fails=True).output


def test_an_edited_table_is_backed_up(model, cli, tmp_path):
    (tmp_path / "q.tsv").write_text("predicate\tnoun\nwet\ttowel\n", encoding="utf-8")
    table, edits = tmp_path / "t.tsv", []
    for note in (b"", b"mine\n", b"", b"mine again\n"):
        if note:
            table.write_bytes(table.read_bytes() + note)
            edits.append(table.read_bytes())
        cli("fill", tmp_path / "q.tsv", "--model", model.path, "-o", table)
    assert [path.read_bytes() for path in sorted((tmp_path / "framekit-backups").iterdir())] == edits


def test_an_untranslated_questionnaire_is_refused(model):
    with pytest.raises(FramekitError, match="run framekit translate first"):
        fill(Questionnaire((Context("1", "nass", "Tuch"),)), model)


def test_another_predicates_phrase_is_a_guess(model):
    asked = Questionnaire((Context("1", "damp", "towel"), Context("1", "wet", "shirt")))
    cells = {cell.phrase: cell for *_, cell in fill(asked, model).cells()}
    assert (cells["wet_towel"].answer, cells["wet_towel"].guess, cells["wet_shirt"].answer) == (None, True, True)
    assert cells["wet_towel"].comment.startswith("may mean something else")


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        # A common word that these nouns avoid, and backwards a word that is hardly used.
        ("de\ten\nnass\twet, big\nGras\tgrass\nHaar\thair\nSand\tsand\nLaub\tleaf\nKleid\tclothes\n", ("wet",)),
        ("en\tde\nwet\tnass\nsploshy\tnass\ngrass\tGras\n", ("wet",)),
    ],
)
def test_the_corpus_tells_members_from_their_rivals(tmp_path, entries, expected):
    (tmp_path / "words.tsv").write_text(entries, encoding="utf-8")
    nouns = ("Gras", "Haar", "Sand", "Laub", "Kleid")
    asked = Questionnaire(tuple(Context("1", "nass", noun, language="de") for noun in nouns))
    sources = [open_dictionary(tmp_path / "words.tsv")]
    assert len(translate(asked, "en", sources).predicates) == 2
    assert translate(asked, "en", sources, model=Model.starter("en")).predicates == expected
