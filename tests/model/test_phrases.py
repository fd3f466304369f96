import numpy as np
import pytest

from framekit.corpus.languages import get_language
from framekit.errors import FramekitError
from framekit.model.build import build_model
from framekit.model.phrase_names import parse_phrase
from framekit.model.phrases import COMPOSITIONS, phrase_vectors
from framekit.space.labels import Labels
from framekit.space.space import Space

NOUNS = ["knife", "sword", "needle", "thorn", "wit", "pain"]
PHRASES = [("sharp", "knife"), ("sharp", "unheard"), ("blunt", "sword"), ("sharp", "wit")]


@pytest.fixture(scope="module", params=[0, 8], ids=["unreduced", "reduced"])
def model(request, tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("phrases"), np.random.default_rng(0)
    lines = [
        f"{predicate} {noun} {' '.join(f'w{at + n}' for n in rng.integers(6, size=4))} pad pad"
        for predicate in ["sharp", "blunt"] * 6
        for at, noun in enumerate(NOUNS)
    ]
    (folder / "text.txt").write_text("\n".join([*lines, "keen knife w1 w1 w1"]), encoding="utf-8")
    settings = {"window": 3, "weighting": "plog", "dimensions": request.param}
    return build_model(folder / "text.txt", folder / "model", as_is=True, workers=1, **settings)


@pytest.mark.parametrize("compose", COMPOSITIONS)
def test_every_composition_keeps_the_order_and_leaves_out_unknown_words(model, compose):
    composed = phrase_vectors(model, PHRASES, compose=compose)
    assert composed.words == ("sharp_knife", "blunt_sword", "sharp_wit")
    assert np.isfinite(composed.vectors).all()
    assert not phrase_vectors(model, [("sharp", "unheard")], compose=compose).words


def test_additive_is_the_sum_of_the_rows(model):
    expected = model.space.with_power(1).rows(["sharp", "knife"]).sum(axis=0)
    np.testing.assert_allclose(phrase_vectors(model, PHRASES, compose="additive", power=1).vectors[0], expected)


def test_a_rare_predicate_is_named_and_left_out_or_added(model, caplog):
    phrases = [("keen", "knife"), ("sharp", "knife")]
    assert phrase_vectors(model, phrases, compose="lexical-function").words == ("sharp_knife",)
    assert phrase_vectors(model, phrases, compose="plf").words == ("keen_knife", "sharp_knife")
    assert caplog.text.count("train on: keen.") == 2


def test_an_unattested_phrase_has_no_observed_vector(model):
    assert phrase_vectors(model, [("keen", "wit"), ("keen", "knife")], compose="observed").words == ("keen_knife",)


def test_given_counts_train_as_the_corpus_does(model):
    ids = [(model.index("sharp"), model.index(noun)) for noun in NOUNS]
    given = Space(Labels(f"sharp_{noun}" for noun in NOUNS), model.corpus.count_around(ids, "adjacent"))
    for compose in ("observed", "weighted-additive", "plf"):
        from_corpus = phrase_vectors(model, PHRASES[:1], compose=compose)
        from_file = phrase_vectors(model.space, PHRASES[:1], compose=compose, observed=given)
        np.testing.assert_allclose(from_file.vectors, from_corpus.vectors, atol=1e-4)


def test_held_out_phrases_do_not_train():
    words = Space(Labels(["sharp", "knife", "sword"]), np.eye(3))
    observed = Space(Labels(["sharp_knife", "sharp_sword"]), np.array([[9.0, 9, 0], [1, 0, 3]]))
    options = {"compose": "weighted-additive", "observed": observed}
    assert phrase_vectors(words, PHRASES[:1], **options).vectors[0] == pytest.approx([5, 6, 0])
    assert phrase_vectors(words, PHRASES[:1], hold_out=True, **options).vectors[0] == pytest.approx([1, 3, 0])


def test_training_without_fitting_phrases_is_refused():
    words = Space(Labels(["sharp", "knife"]), np.eye(2))
    with pytest.raises(FramekitError, match="needs observed phrases"):
        phrase_vectors(words, PHRASES, compose="full-additive")
    with pytest.raises(FramekitError, match="have 3 columns"):
        phrase_vectors(words, PHRASES, compose="plf", observed=Space(Labels(["sharp_knife"]), np.ones((1, 3))))


@pytest.mark.parametrize(
    ("name", "language", "pair"),
    [
        (" острый_нож\u00a0", None, ("острый", "нож")),
        ("О\u0301страя игла", "ru", ("острый", "игла")),
        ("Скользкие мокрые ступеньки (зимой)", "ru", ("скользкий", "ступенька")),
        ("маятник качается", "ru", ("качаться", "маятник")),
        ("couteaux pointus", "fr", ("pointu", "couteau")),
        ("sharp knife", None, ("sharp", "knife")),
        ("нож", "ru", None),
        ("(?)", "ru", None),
        ("sharp_", None, None),
    ],
)
def test_names_become_pairs(name, language, pair):
    assert parse_phrase(name, language and get_language(language)) == pair
