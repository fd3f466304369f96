import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from framekit.core.context import Argument, Context
from framekit.errors import FramekitError
from framekit.model import clause_packing
from framekit.model.build import build_model
from framekit.model.collocations import collocates
from framekit.model.kin import aspect_partner, compounds
from framekit.model.model import Model
from framekit.model.participants import Sketch, count_context, total
from framekit.model.quoting import concordance, examples
from framekit.model.sentences import wording
from framekit.model.starter import make_starter

TEXTS = {
    "ru": "Камень упал в воду. Камень сорвался с крыши и упал в воду. Камень падал в яму. Он режет хлеб ножом.",
    "en": "The leaf fell off the tree. The button fell off. The rain fell on the roof. He took off his hat. "
    "She cut the wood with an axe. He threw himself out of the window.",
    "fr": "La pluie tombe sur le toit. Le mur s’effondre. Le toit s'est effondré. Le vase est tombé du balcon.",
    "de": "Der Stein fiel ins Wasser. Das Blatt fiel vom Baum ab. Der Knopf ist abgefallen. Der Baum neigte sich.",
}
STONE, WATER = Argument("камень", "subject"), Argument("вода", "oblique", "в+Acc")


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder, built = tmp_path_factory.mktemp("participants"), {}
    for code, text in TEXTS.items():
        (folder / f"{code}.txt").write_text(text, "utf-8")
        built[code] = build_model(folder / f"{code}.txt", folder / code, language=code)
    return built


def shown(model, lexeme):
    return sorted(f"{one.marker or one.role} {one.lemma}" for one in Sketch(model, lexeme).counts.elements())


@pytest.mark.parametrize(
    ("code", "lexeme", "expected"),
    [
        ("ru", "падать/упасть", "subject камень, subject камень, subject камень, в+Acc вода, в+Acc вода, в+Acc яма"),
        ("ru", "резать", "Ins нож, object хлеб"),
        ("ru", "сорваться", "subject камень, с+Gen крыша"),
        ("en", "fall off", "off tree, subject button, subject leaf"),
        ("en", "fall", "off tree, on roof, subject leaf, subject rain"),
        ("en", "take off", "object hat"),
        ("en", "to cut", "object wood, with axe"),
        ("en", "throw himself", "out of window"),
        ("fr", "s'effondrer", "subject mur, subject toit"),
        ("fr", "s’effondrer", "subject mur, subject toit"),
        ("fr", "tomber", "de balcon, subject pluie, subject vase, sur toit"),
        ("de", "abfallen", "subject Blatt, subject Knopf, von Baum"),
        ("de", "fallen", "in Wasser, subject Stein"),
        ("de", "sich neigen", "subject Baum"),
        ("de", "neigen", ""),
    ],
)
def test_participants_in_raw_text(models, tmp_path, code, lexeme, expected):
    assert ", ".join(shown(models[code], lexeme)) == expected
    assert ", ".join(shown(make_starter(models[code], tmp_path / "starter"), lexeme)) == expected


def test_counts_of_several_arguments(models):
    model = models["ru"]
    sketch = Sketch(model, "падать/упасть")
    assert (sketch.frequency, sketch.together(2)[STONE, WATER]) == (3, 2)
    assert sketch.count(STONE, Argument("", "oblique", "в")) == 3
    assert sketch.count(Argument("вода", "oblique", "в+Loc")) == 0
    assert (total(model, STONE), total(model, Argument("", "oblique"))) == (4, 5)
    assert Sketch(model, "падать").expected(WATER) == pytest.approx(2 / 3)
    context = Context.of("упасть", STONE, WATER)
    assert (count_context(model, context), count_context(model, context, "падать")) == (2, 0)
    assert examples(model, "сорваться", [STONE]) == ["Камень сорвался с крыши и упал в воду."]


def test_a_starter_that_parts_clauses_keeps_single_counts_and_says_so(models, tmp_path, monkeypatch):
    monkeypatch.setattr(clause_packing, "_CLAUSES", 1)
    small, full = Sketch(make_starter(models["en"], tmp_path / "s"), "fall"), Sketch(models["en"], "fall")
    assert small.counts == full.counts
    assert (small.is_whole, full.is_whole, len(small.together(2)), len(full.together(2))) == (False, True, 1, 2)


@pytest.mark.parametrize(
    ("code", "lexeme", "arguments", "expected"),
    [
        ("ru", "упасть", "камень, в+Acc вода", "камень упал в воду"),
        ("ru", "свалиться", "книга, с+Gen стол", "книга свалилась со стола"),
        ("en", "fall off", "leaf, off tree", "the leaves fell off the tree"),
        ("fr", "tomber", "pluie, sur toit", "la pluie tombe sur le toit"),
        ("fr", "se jeter", "homme, de pont", "l'homme se jette du pont"),
        ("de", "fallen", "Stein, in Wasser", "der Stein fiel ins Wasser"),
        ("de", "abfallen", "Apfel, von Baum", "der Apfel fiel vom Baum ab"),
    ],
)
def test_wording_from_the_starters(code, lexeme, arguments, expected):
    subject, oblique = arguments.split(", ")
    marker, noun = oblique.split()
    asked = [Argument(noun, "oblique", marker), Argument(subject, "subject")]
    assert wording(Model.starter(code), lexeme, asked) == expected


def test_commands_show_roles(models, cli):
    rows = json.loads(cli("collocates", "падать/упасть", "--model", models["ru"].path, "--json").stdout)
    assert Counter((row["role"], row["marker"]) for row in rows) == {("subject", ""): 1, ("oblique", "в+Acc"): 2}
    assert "abfallen (2)" in cli("collocates", "fallen", "--model", models["de"].path).stderr
    assert compounds(models["de"], "fallen") == {"abfallen": 2}
    assert [line.match for line in concordance(models["en"], "fall", "roof")] == ["fell on the roof"]
    assert [line.match for line in concordance(models["de"], "fallen", marker="ins")] == ["fiel ins Wasser"]
    assert len(concordance(models["en"], "fall off")) == 2


def test_participants_from_a_tree_in_a_language_with_no_rules(tmp_path):
    words = [
        "Kivi kivi NOUN Case=Nom 2 nsubj",
        "putosi pudota VERB _ 0 root",
        "alas alas ADV _ 2 compound:prt",
        "veteen vesi NOUN Case=Ill|Number=Sing 2 obl",
        "sillan silta NOUN Case=Gen 2 obl",
        "alla alla ADP _ 5 case",
    ]
    lines = ["{}\t{}\t{}\t{}\t_\t{}\t{}\t{}\t_\t_".format(n, *word.split()) for n, word in enumerate(words, start=1)]
    (tmp_path / "a.conllu").write_text("\n".join(lines) + "\n\n", "utf-8")
    model = build_model(tmp_path / "a.conllu", tmp_path / "m", language="fi")
    assert shown(model, "pudota alas") == ["Ill vesi", "alla+Gen silta", "subject kivi"]


def test_adding_texts_gives_the_same_participants(models, tmp_path):
    for name, text in zip("ab", TEXTS["de"].split(" Der Knopf"), strict=True):
        (tmp_path / f"{name}.txt").write_text(text if name == "a" else f"Der Knopf{text}", "utf-8")
        added = build_model(tmp_path / f"{name}.txt", tmp_path / "m", language="de", add=name == "b")
    assert list(added.words) == list(models["de"].words)
    assert shown(added, "abfallen") == shown(models["de"], "abfallen")


def test_a_version_1_model_works_and_asks_for_a_rebuild(tmp_path, caplog):
    old = Model(shutil.copytree(Path(__file__).with_name("version1.model"), tmp_path / "m"))
    assert [one.noun for one in collocates(old, "fall")] == ["leaf"]
    assert "need a rebuild" in caplog.text
    assert concordance(old, "fall", "leaf")[0].match == "leaf fell"
    for ask in (lambda: collocates(old, "fall", relation="oblique"), lambda: collocates(old, "fall off")):
        with pytest.raises(FramekitError, match="need a rebuild"):
            ask()
    (tmp_path / "b.txt").write_text("The stone fell down.", "utf-8")
    added = build_model(tmp_path / "b.txt", old.path, add=True)
    assert not added.has_participants
    assert {one.noun for one in collocates(added, "fall")} == {"leaf", "stone"}


def test_aspect_partners():
    model = Model.starter("ru")
    asked = ("бросать", "написать", "открываться", "бросать/бросить", "стоить", "острый")
    assert [aspect_partner(model, verb) for verb in asked] == ["бросить", "писать", "открыться", None, None, None]
