import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge as PeerRidge

from framekit.space import compose
from framekit.space.compose import MODELS, Parts
from framekit.space.enrichment import enriched_nouns
from framekit.space.labels import Labels
from framekit.space.ridge import Ridge
from framekit.space.space import Space, unit


def parts(count=80, width=5, seed=0):
    rng = np.random.default_rng(seed)
    return Parts(["a", "b"] * (count // 2), *rng.normal(size=(2, count, width)))


def noise(shape, seed=9):
    return np.random.default_rng(seed).normal(size=shape)


def dilated(words, stretch):
    return np.array([(u @ u) * v + (stretch - 1) * (u @ v) * u for u, v in zip(words.u, words.v, strict=True)])


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("additive", [3, 6]),
        ("multiplicative", [0, 8]),
        ("dilation", [24, 82]),
        ("blend", [0.36, 0.88]),
        ("plf", [0.6, 1.8]),
        ("plf-gupta", [0.6, 1.8]),
        ("lexical-function", [0, 0]),
    ],
)
def test_formulas_without_training(name, expected):
    words = Parts(["a"], np.array([[3.0, 4.0]]), np.array([[0.0, 2.0]]))
    np.testing.assert_allclose(MODELS[name]().compose(words), [expected])


def test_weighted_additive_recovers_its_weights_and_is_least_squares():
    words = parts()
    planted = compose.WeightedAdditive().train(words, 0.3 * words.u - 1.7 * words.v)
    assert (planted.alpha, planted.beta) == pytest.approx((0.3, -1.7))
    observed = noise(words.u.shape)
    fitted = compose.WeightedAdditive().train(words, observed)
    expected = np.linalg.lstsq(np.column_stack([words.u.ravel(), words.v.ravel()]), observed.ravel())[0]
    assert (fitted.alpha, fitted.beta) == pytest.approx(expected)


def test_dilation_recovers_its_stretch_and_is_least_squares():
    words = parts()
    assert compose.Dilation().train(words, dilated(words, 4.5)).stretch == pytest.approx(4.5)
    observed, start = noise(words.u.shape), dilated(words, 0)
    expected = np.linalg.lstsq((dilated(words, 1) - start).reshape(-1, 1), (observed - start).ravel())[0]
    assert compose.Dilation().train(words, observed).stretch == pytest.approx(expected[0])


def test_full_additive_recovers_its_matrices():
    words, new, (a, b) = parts(), parts(seed=1), noise((2, 5, 5))
    trained = compose.FullAdditive().train(words, words.u @ a + words.v @ b)
    np.testing.assert_allclose(trained.compose(new), new.u @ a + new.v @ b, atol=1e-3)


def test_lexical_function_recovers_each_predicates_matrix_and_offset():
    matrices, offsets = noise((2, 5, 5)), noise((2, 5), seed=3)

    def planted(words):
        return np.array([v @ matrices[at % 2] + offsets[at % 2] for at, v in enumerate(words.v)])

    trained = compose.LexicalFunction().train(parts(), planted(parts()))
    np.testing.assert_allclose(trained.compose(parts(seed=1)), planted(parts(seed=1)), atol=1e-3)


@pytest.mark.parametrize("gupta", [False, True])
def test_plf_recovers_a_rotation_whatever_the_lengths(gupta):
    words, new, rotation = parts(), parts(seed=1), np.linalg.qr(noise((5, 5)))[0]
    trained = compose.PracticalLexicalFunction(gupta=gupta).train(words, 7 * words.v @ rotation)
    expected = unit(new.v) @ rotation + (0 if gupta else unit(new.u))
    np.testing.assert_allclose(trained.compose(new), expected, atol=1e-3)


@pytest.mark.parametrize("width", [5, 200])
def test_ridge_models_agree_with_scikit_learn(width):
    words, new, observed = parts(width=width), parts(width=width, seed=1), noise((80, width))

    def peer(x, y, at):
        return PeerRidge(alpha=2.0).fit(x, y).predict(at)

    def ours(model):
        return model(penalty=2.0).train(words, observed).compose(new)

    np.testing.assert_allclose(ours(compose.FullAdditive), peer(np.hstack(words[1:]), observed, np.hstack(new[1:])))
    np.testing.assert_allclose(ours(compose.LexicalFunction)[::2], peer(words.v[::2], observed[::2], new.v[::2]))
    plf = unit(new.u[::2]) + peer(unit(words.v[::2]), unit(observed[::2]), unit(new.v[::2]))
    np.testing.assert_allclose(ours(compose.PracticalLexicalFunction)[::2], plf)


@pytest.mark.parametrize("width", [8, 45])
def test_the_penalty_minimises_generalised_cross_validation(width):
    x = noise((30, width), seed=1) * np.geomspace(2, 0.05, width)
    y = x @ noise((width, 40), seed=2) + 3 * noise((30, 40))

    def score(penalty):
        design = np.column_stack([x, np.ones(30)])
        hat = design @ np.linalg.solve(design.T @ design + np.diag([penalty] * width + [0]), design.T)
        return np.sum((y - hat @ y) ** 2) / (30 - np.trace(hat)) ** 2

    assert score(Ridge.fit(x, y).penalty) <= 1.005 * min(map(score, np.geomspace(1e-3, 1e3, 100)))


def test_a_predicate_with_too_few_phrases_has_no_function():
    words = parts(count=6)._replace(predicates=["a"] * 4 + ["b"] * 2)
    lexical, plf = (MODELS[name]().train(words, noise((6, 5))).compose(words) for name in ("lexical-function", "plf"))
    assert lexical.any(axis=1).tolist() == [True] * 4 + [False] * 2
    np.testing.assert_allclose(plf[4:], unit(words.u[4:]) + unit(words.v[4:]))


@pytest.mark.parametrize("layout", [np.asarray, csr_array])
def test_an_enriched_noun_is_itself_its_kin_and_its_adjectives(layout):
    vectors = noise((600, 12))
    modifiers = np.random.default_rng(0).poisson(0.02, (600, 600))
    modifiers[:, 11] = 0
    space, words = Space(Labels(map(str, range(600))), layout(vectors)), unit(vectors)
    predicates, nouns = np.array([0, 0, 1]), np.array([10, 11, 10])
    found = enriched_nouns(space, predicates, nouns, csr_array(modifiers))
    share = modifiers.sum(axis=1) ** 0.75 / np.sum(modifiers.sum(axis=1) ** 0.75)
    for row, predicate, noun in zip(found, predicates, nouns, strict=True):
        scores = np.maximum(words @ words[noun], 0) * np.maximum(words @ words[predicate], 0) ** 0.5
        scores[[predicate, noun]] = 0
        adjectives = np.zeros(12)
        for word in np.flatnonzero(modifiers[:, noun]):
            adjectives += max(np.log(modifiers[word, noun] / modifiers[:, noun].sum() / share[word]), 0) * words[word]
        expected = words[noun] + unit(words[np.argsort(scores)[-3:]].sum(axis=0)) + unit(adjectives)
        np.testing.assert_allclose(row, expected, atol=1e-6)
