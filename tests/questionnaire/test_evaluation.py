import json
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit.errors import FramekitError
from framekit.questionnaire import Context, Questionnaire, evaluate
from framekit.questionnaire.evaluation import adjusted_rand, matched_scores, read_gold

NAMES = [f"{predicate}_{noun}" for predicate in "pq" for noun in "abcde"]


def questionnaire(*clusters):
    return Questionnaire(tuple(Context(str(n), *name.split("_")) for n, names in enumerate(clusters) for name in names))


@given(
    st.lists(st.lists(st.sampled_from(NAMES), min_size=1, max_size=4, unique=True), min_size=1, max_size=4),
    st.lists(st.lists(st.sampled_from("0xyz"), min_size=1, max_size=2, unique=True), min_size=9, max_size=9),
)
def test_matching_equals_trying_every_pairing(clusters, labels):
    gold = dict(zip(NAMES, [["x"], *labels], strict=True))
    best = max(
        sum(
            min(3, len({name[-1] for name in cluster if frame in gold[name]}))
            for cluster, frame in zip(clusters, frames, strict=True)
        )
        for frames in permutations([*"xyz", None, None, None, None], len(clusters))
    )
    assert matched_scores(clusters, gold)[0] == pytest.approx(best / sum(map(len, clusters)))


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("wxyz")), min_size=2, max_size=12))
def test_the_rand_index_equals_scikit_learns(labels):
    from sklearn.metrics import adjusted_rand_score

    frames, clusters = zip(*labels, strict=True)
    assert adjusted_rand(frames, clusters) == pytest.approx(adjusted_rand_score(frames, clusters))


def test_one_noun_under_several_predicates_is_one_hit():
    gold = {"p_a": ["x"], "q_a": ["x"], "r_a": ["x"], "p_b": ["x"], "p_c": ["0"]}
    score = evaluate(questionnaire(["p_a", "q_a", "r_a"]), gold)
    assert (score.precision, score.recall, score.thesis_precision) == pytest.approx((1 / 3, 1 / 2, 1))


@pytest.mark.parametrize("header", ["phrase", "Predicate_Noun"])
def test_gold_as_people_type_it(tmp_path, header):
    (tmp_path / "gold.csv").write_text(f"Mark-up\n{header};frame\nГладкий_Лёд;1 | 2\n\nгладкий_пол;0\n", "cp1251")
    assert read_gold(tmp_path / "gold.csv") == {"гладкий_лед": ["1", "2"], "гладкий_пол": ["0"]}


def test_a_gold_names_contexts_by_id_wording_or_lemmas(tmp_path, cli):
    (tmp_path / "q.tsv").write_text(
        "id\tcluster\tpredicate\tnoun\targuments\ttext\n"
        "q1\t1\t\t\t\tthe vase fell\nq2\t1\t\t\t\tthe cup fell\n"
        "\t2\tfall\tstone\toblique (into): water\t\n\t2\tfall\tboy\toblique (into): pit\t\n"
    )
    (tmp_path / "gold.tsv").write_text("id\tframe\nq1\ta\nThe cup fell\ta\nfall_stone_into water\tb\nfall_boy\tb\n")
    score = json.loads(cli("evaluate", tmp_path / "q.tsv", "--gold", tmp_path / "gold.tsv", "--json").stdout)
    assert (score["f"], score["adjusted_rand"], score["unmarked"]) == (1, 1, 0)


def test_gold_for_another_field_is_refused():
    with pytest.raises(FramekitError, match="Is it for this field"):
        evaluate(questionnaire(["p_a"]), {"q_b": ["x"]})


@pytest.mark.parametrize(("cut", "f", "chance"), [(False, 0.376, 0.32), (True, 0.550, 0.42)])
def test_the_thesis_figures(data, cli, tmp_path, cut, f, chance):
    thesis, saved = data / "thesis", tmp_path / "q.tsv"
    only = ["--only", thesis / "smooth_marked_phrases.txt"] if cut else []
    cli(
        "questionnaire",
        "--vectors",
        thesis / "smooth_ruscorp_wa_ppmi_300_norm.dm",
        "--preset",
        "thesis",
        *only,
        "-o",
        saved,
    )
    score = json.loads(cli("evaluate", saved, "--gold", thesis / "smooth_markup.txt", *only, "--json").stdout)
    assert score["f"] == pytest.approx(f, abs=0.001)
    assert score["chance_f"] == pytest.approx(chance, abs=0.015)
    if not cut:
        assert (score["thesis_precision"], score["thesis_recall"]) == pytest.approx((0.675, 0.895), abs=0.001)
