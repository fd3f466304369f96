from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats
from scipy.spatial.distance import pdist, squareform

from framekit.correlation.similarity import centroid_distances, cosines, plane, typological_similarity
from framekit.correlation.statistics import compare


def example(count, seed=0, signal=1.0):
    rng = np.random.default_rng(seed)
    groups, hidden = np.arange(count) % 3, rng.normal(size=(count, 4))
    shared = 2 * np.eye(3)[groups]
    t = cosines(np.hstack([shared, hidden]))
    d = cosines(np.hstack([shared, signal * hidden + rng.normal(size=(count, 4))]))
    return t, d, groups[:, None] == groups


def by_residuals(t, d, b):
    return stats.pearsonr(*(x - np.polyval(np.polyfit(1.0 * b, x, 1), b) for x in (t, d)))[0]


@given(arrays(float, (5, 4), elements=st.sampled_from([0, 1, np.nan])))
def test_each_pair_is_compared_over_the_lexemes_that_state_both(answers):
    found = typological_similarity(answers)
    for i, j in combinations(range(4), 2):
        x, y = answers[~np.isnan(answers[:, i] + answers[:, j])][:, [i, j]].T
        if x.any() and y.any():
            assert found[i, j] == pytest.approx(x @ y / np.linalg.norm(x) / np.linalg.norm(y))
        else:
            np.testing.assert_equal(found[i, j], 0 if x.any() or y.any() or len(x) == 5 else np.nan)


def test_figures_agree_with_scipy_over_the_known_pairs():
    t, d, b = example(15)
    t = t.round(1)
    t[0, 5] = t[5, 0] = np.nan
    found = compare(t, d, b, foreign=-t)
    known = np.triu(~np.isnan(t), 1)
    t, d, b = t[known], d[known], b[known]
    assert found.pairs == 104
    assert found.pearson == pytest.approx(stats.pearsonr(t, d)[0]) == -found.without_own
    assert found.spearman == pytest.approx(stats.spearmanr(t, d)[0])
    assert found.baseline == pytest.approx(stats.pearsonr(t, b)[0])
    assert found.partial == pytest.approx(by_residuals(t, d, b))
    assert found.same_predicate == pytest.approx(stats.pearsonr(t[b], d[b])[0])


def test_mantel_p_approaches_the_exact_one():
    t, d, b = example(6, seed=2, signal=0.3)
    upper, found = np.triu_indices(6, 1), compare(t, d, b, resamples=20_000)
    shuffles = [t[np.ix_(order, order)][upper] for order in permutations(range(6))]
    exact = np.array([(np.corrcoef(x, d[upper])[0, 1], by_residuals(x, d[upper], b[upper])) for x in shuffles])
    assert (found.p, found.partial_p) == pytest.approx(np.mean(exact >= exact[0] - 1e-9, axis=0), abs=0.015)


def test_the_interval_is_that_of_a_plain_bootstrap_over_contexts():
    t, d, b = example(20)
    values = []
    for drawn in np.random.default_rng(1).integers(20, size=(3000, 20)):
        i, j = drawn[np.array(np.triu_indices(20, 1))]
        values.append(np.corrcoef(t[i, j][i != j], d[i, j][i != j])[0, 1])
    interval = compare(t, d, b, resamples=3000).pearson_interval
    assert interval == pytest.approx(np.percentile(values, [2.5, 97.5]), abs=0.02)


def test_vectors_that_know_only_the_predicate_are_seldom_said_to_add():
    results = [compare(*example(24, seed, signal=0), resamples=199) for seed in range(100)]
    assert np.mean([result.p < 0.05 for result in results]) > 0.9
    assert sum(result.adds_to_baseline for result in results) <= 5
    assert compare(*example(24, signal=2)).verdict.startswith("The vectors add to")


def test_degenerate_similarities_are_put_in_words():
    t, d, b = example(9)
    assert compare(t, 0.2 + 0.5 * b, b).partial == 0
    assert "Nothing can be said" in compare(np.ones_like(t), d, b).verdict
    one_predicate = compare(t, d, np.ones_like(b))
    assert np.isnan(one_predicate.baseline)
    assert one_predicate.partial == one_predicate.pearson


def test_mds_and_centroids_recover_points_in_a_plane():
    points = np.random.default_rng(0).normal(size=(9, 2))
    squares = squareform(pdist(points)) ** 2
    found, stress = plane(squares)
    assert pdist(found) == pytest.approx(pdist(points)) and stress < 1e-6
    groups = [[0, 1, 2], [3], [4, 5, 6, 7, 8]]
    means = [points[group].mean(axis=0) for group in groups]
    assert centroid_distances(squares, groups) == pytest.approx(squareform(pdist(means)) ** 2)
