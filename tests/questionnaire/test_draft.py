import json

import numpy as np
import pytest

from framekit.errors import FramekitError
from framekit.model.build import build_model
from framekit.questionnaire import draft_questionnaire, read_questionnaire
from framekit.space.formats import read_vectors
from framekit.space.labels import Labels
from framekit.space.space import Space


def phrase_sets(questionnaire):
    return {frozenset(c.phrase for c in cluster) for cluster in questionnaire.clusters(all_members=True).values()}


def test_planted_frames_are_recovered_with_inflected_phrases(planted_model, planted_frames):
    draft = draft_questionnaire(planted_model, "острый")
    assert phrase_sets(draft) == {frozenset(phrases.split(", ")) for phrases, _ in planted_frames.values()}
    assert [len(cluster) for cluster in draft.clusters().values()] == [3, 3, 3]
    assert all(context.count == 6 and context.phrase in context.example for context in draft.contexts)


def test_predicative_uses_are_added_on_request(planted_model):
    counts = {c.noun: c.count for c in draft_questionnaire(planted_model, "острый", predicative=True).members}
    assert (counts["нож"], counts["сабля"]) == (7, 6)


def test_a_word_may_be_typed_in_any_form(planted_model):
    assert draft_questionnaire(planted_model, "О́страя") == draft_questionnaire(planted_model, "острый")


def test_an_unknown_word_gets_near_spellings(planted_model):
    with pytest.raises(FramekitError, match="Did you mean: острый"):
        draft_questionnaire(planted_model, "отсрый")


def test_too_few_contexts_are_named(planted_model):
    with pytest.raises(FramekitError, match=r"Too few contexts.*качаться_лодка"):
        draft_questionnaire(planted_model, "качаться")


def test_only_takes_unattested_phrases_and_reports_the_unknown(planted_model):
    only = ["острый_нож", "острый_сабля", "острый_сталь", "острый_шило"]
    draft = draft_questionnaire(planted_model, only=only)
    assert {c.noun: c.count for c in draft.members} == {"нож": 6, "сабля": 6, "сталь": 0}
    assert "острый_шило" in draft.notes[0]


def test_a_corpus_without_tags_says_so(tmp_path, cli):
    (tmp_path / "a.txt").write_text("sharp knife cut sharp blade cut sharp axe cut " * 3)
    (tmp_path / "b.txt").write_text("sharp pain hurt sharp grief hurt sharp ache hurt " * 3)
    result = cli("questionnaire", "sharp", "--as-is", "--corpus", tmp_path / "a.txt", tmp_path / "b.txt", "--json")
    assert "Nouns were not identified" in result.stderr
    assert {c["noun"] for c in json.loads(result.stdout)["contexts"]} == {
        "knife",
        "blade",
        "axe",
        "pain",
        "grief",
        "ache",
    }


def test_a_word_that_is_mostly_a_name_is_left_out(tmp_path):
    nouns = [("нож", "NOUN"), ("пила", "NOUN"), ("коса", "NOUN"), ("роза", "NOUN"), *[("роза", "PROPN")] * 3]
    rows = (
        f"1\tострый\tострый\tADJ\t_\t_\t2\tamod\t_\t_\n2\t{n}\t{n}\t{tag}\t_\t_\t0\troot\t_\t_\n\n" for n, tag in nouns
    )
    (tmp_path / "a.conllu").write_text("".join(rows), "utf-8")
    model = build_model(tmp_path / "a.conllu", tmp_path / "model", language="ru")
    assert {c.noun for c in draft_questionnaire(model, "острый", min_size=1).members} == {"нож", "пила", "коса"}


def test_without_tags_a_word_that_goes_with_anything_is_left_out(tmp_path):
    filler = " ".join(f"w{number % 300} and" for number in range(60_000))
    (tmp_path / "a.txt").write_text(f"{filler} {'sharp knife sharp saw sharp axe sharp and ' * 3}")
    model = build_model(tmp_path / "a.txt", tmp_path / "model", as_is=True, dimensions=5)
    assert {c.noun for c in draft_questionnaire(model, "sharp", min_size=1).members} == {"knife", "saw", "axe"}


def test_word_vectors_need_a_list_of_phrases():
    with pytest.raises(FramekitError, match="not labelled predicate_noun"):
        draft_questionnaire(Space(Labels(["sharp", "knife"]), np.eye(2)))


def test_the_command_writes_the_draft_and_its_tree(planted_model, tmp_path, cli):
    tree, saved = tmp_path / "tree.svg", tmp_path / "q.xlsx"
    result = cli("questionnaire", "острый", "--model", planted_model.path, "--all", "-o", saved, "--dendrogram", tree)
    assert read_questionnaire(saved).members == draft_questionnaire(planted_model, "острый").members
    assert "острая сабля" in result.stdout
    assert "острая сабля" in tree.read_text("utf-8")


def test_the_preset_gives_the_authors_clusters(data):
    text = (data / "thesis/smooth_hc_0.8_centr.txt").read_text("utf-8-sig")
    blocks = [block.splitlines() for block in text.split(":")[1:]]
    authors = {tuple(line.split("\t")[0] for line in block if "\t" in line) for block in blocks}
    draft = draft_questionnaire(read_vectors(data / "thesis/smooth_ruscorp_wa_ppmi_300_norm.dm"), preset="thesis")
    assert len(authors) == 38
    assert {tuple(context.name for context in cluster) for cluster in draft.clusters().values()} == authors


def test_the_preset_takes_only_the_noun_beside_the_adjective(tmp_path):
    (tmp_path / "a.txt").write_text("Острый длинный нож. Острая игла. Острая пила. Острая коса.", "utf-8")
    model = build_model(tmp_path / "a.txt", tmp_path / "model", language="ru")
    nouns = {
        preset: {
            name.split("_")[1]
            for name in draft_questionnaire(model, "острый", preset=preset, min_size=1).clustering.names
        }
        for preset in ("default", "thesis")
    }
    assert nouns["default"] - nouns["thesis"] == {"нож"}
