import json
from itertools import combinations, permutations

import numpy as np
import pytest
from scipy import stats

from framekit.affinity import WordList, align, explain_concepts, explain_languages, measure_affinity
from framekit.affinity.semaff import semantic_affinity
from framekit.affinity.statistics import regress, regress_pairs, remove_offsets
from framekit.errors import FramekitError
from framekit.space.space import unit
from framekit.table.sheets import read_records


@pytest.fixture(scope="module")
def affinity(world, plain):
    return measure_affinity(plain, world.wordlist)


def symmetric(random, size):
    upper = np.triu(random.normal(size=(size, size)), 1)
    return upper + upper.T


def test_semaff_and_sdist_follow_the_papers_equations(world, affinity):
    true = [unit(space.vectors[:40] @ world.rotations[code].T) for code, space in world.spaces.items()]
    centroids = unit(np.mean(true, axis=0))
    np.testing.assert_allclose(affinity.semaff, np.mean([(v * centroids).sum(1) for v in true], axis=0), atol=1e-4)
    for i, j in combinations(range(6), 2):
        assert affinity.sdist()[i, j] == pytest.approx(1 - (true[i] * true[j]).sum(1).mean(), abs=1e-4)
        assert affinity.sdist("steady")[i, j] == pytest.approx(1 - (true[i] * true[j]).sum(1)[:20].mean(), abs=1e-4)
    assert affinity.control.mean() == pytest.approx(6**-0.5, abs=0.05)


def test_groups_have_t_intervals(affinity):
    steady, loose = affinity.by_domain()
    values = affinity.semaff[:20]
    assert (steady.name, steady.size) == ("steady", 20) and steady.low > loose.high
    assert (steady.low, steady.high) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    assert {group.name for group in affinity.by_pos()} == {"N", "V"}


def test_missing_languages_do_not_raise_affinity():
    random = np.random.default_rng(3)
    noise = np.array([0.5, 0.5, 0.5, 0.5, 2, 2])[:, None]
    whole = unit(random.normal(size=(400, 1, 200)) + noise * random.normal(size=(400, 6, 200)))
    partial = whole.copy()
    partial[:200, 4:] = 0
    truth = semantic_affinity(whole)[0]
    np.testing.assert_allclose(truth, semantic_affinity(whole, adjust=False)[0])
    assert abs((semantic_affinity(partial)[0] - truth)[:200].mean()) < 0.005
    assert (semantic_affinity(partial, adjust=False)[0] - truth)[:200].mean() > 0.1


def test_the_commonest_form_stands_for_a_concept_and_coverage_is_asked(world, plain):
    forms = [("en", "x", "en30, en3"), ("de", "x", "two words; unknown; de3"), ("nl", "x", "nl3"), ("en", "y", "en4")]
    result = measure_affinity(plain, WordList.from_forms([*forms, ("de", "y", "de4")]))
    assert result.forms == [["en3", "de3", "nl3"]]
    with pytest.raises(FramekitError, match="ordinary spelling"):
        measure_affinity(plain, WordList.from_forms([("en", "x", "aɪ"), ("de", "x", "aʊgə")]))


def test_regression_agrees_with_scipy():
    x, z, noise = np.random.default_rng(4).normal(size=(3, 60))
    y = 2 * x + z + noise
    alone, peer = regress(y, {"x": x}).terms[0], stats.linregress(stats.zscore(x), y)
    assert alone[1:3] + alone[4:6] == pytest.approx((peer.slope, peer.stderr, peer.pvalue, peer.rvalue))
    residuals = [v - np.polyval(np.polyfit(z, v, 1), z) for v in (x, y)]
    assert regress(y, {"x": x, "z": z}).terms[0].partial == pytest.approx(stats.pearsonr(*residuals)[0])
    assert regress(y, {"x": x, "twice": 2 * x}) is None


def test_mantel_p_agrees_with_all_permutations():
    random, upper = np.random.default_rng(5), np.triu_indices(6, 1)
    x = symmetric(random, 6)
    y = 0.4 * x + symmetric(random, 6)
    every = np.abs([np.corrcoef(y[np.ix_(p, p)][upper], x[upper])[0, 1] for p in permutations(range(6))])
    found = regress_pairs(y, {"x": x}, resamples=9999).terms[0]
    assert found.permutation_p == pytest.approx((every >= every[0] - 1e-9).mean(), abs=0.015)


def test_offsets_fool_the_usual_p_but_not_the_permutations():
    random = np.random.default_rng(6)
    terms = []
    for _ in range(60):
        y, x, z = (np.add.outer(a, a) + 0.3 * symmetric(random, 12) for a in random.normal(size=(3, 12)))
        terms.append(regress_pairs(y, {"x": x, "z": z}, resamples=199).terms[0])
    assert np.mean([term.p < 0.05 for term in terms]) > 0.25
    assert np.mean([term.permutation_p < 0.05 for term in terms]) < 0.13


def test_offsets_are_removed_exactly():
    random = np.random.default_rng(7)
    distances, offsets, upper = symmetric(random, 7), random.normal(size=7), np.triu_indices(7, 1)
    shift = remove_offsets(distances + np.add.outer(offsets, offsets)) - remove_offsets(distances)
    np.testing.assert_allclose(shift[upper], 2 * offsets.mean())


def test_planted_factors_are_found(world, affinity, tmp_path):
    rows = [f"de\tde{n}\t{' '.join(f's{n}-{k}' for k in range(n + 1))}\n" for n in range(40)]
    (tmp_path / "senses.tsv").write_text("language\tform\tsynsets\n" + "".join(rows))
    concepts = explain_concepts(affinity, senses=[tmp_path / "senses.tsv"])
    assert concepts.predictors["polysemy"].tolist() == list(range(1, 41))
    assert next(term for term in concepts.regression.terms if term.name == "polysemy").t < -5
    factors = explain_languages(affinity, tree=world.folder / "tree.nwk", places=world.folder / "places.csv")
    assert factors.correlations["net"][0].name == "phylogeny" and factors.correlations["net"][0].partial > 0.7
    assert set(explain_languages(affinity).distances) == {"geography", "geography (euclidean)"}  # from Glottolog


def test_the_two_commands(world, cli, tmp_path):
    at = world.folder
    aligned = cli("align", *world.files.values(), "--dictionary", at / "pairs", "-o", tmp_path / "s", "--json")
    assert json.loads(aligned.stdout)["languages"]["ru"]["csls"] > 0.9
    factors = ["--tree", at / "tree.nwk", "--places", at / "places.csv", "--climate", at / "climate.csv"]
    result = cli("affinity", at / "list.tsv", "--space", tmp_path / "s", *factors, "-o", tmp_path / "out")
    assert "40 of 40 concepts in 6 languages" in result.stdout
    names = {path.name.partition("_")[0] for path in (tmp_path / "out").iterdir()}
    assert names >= {"table2", "table3", "table4", "figure2", "figure3", "figure4", "languages.svg", "domains.svg"}
    assert read_records(tmp_path / "out/table3_domains.tsv", ["domain"])[1]["domain"] == "=$loose$"
    assert "=$loose$ (20)" in (tmp_path / "out/domains.svg").read_text(encoding="utf-8")
    wrong = cli("affinity", "--space", tmp_path / "s", at / "list.tsv", "--show", "dauhter", "-o", tmp_path, fails=True)
    assert "Did you mean: daughter" in wrong.stderr


def test_two_languages_are_enough(world, cli, tmp_path):
    align({code: world.files[code] for code in ("en", "ru")}, [world.folder / "pairs"]).save(tmp_path / "s")
    result = cli("affinity", world.folder / "list.tsv", "--space", tmp_path / "s", "-o", tmp_path / "out", "--json")
    assert len(json.loads(result.stdout)["tables"]["sdist"]) == 1
