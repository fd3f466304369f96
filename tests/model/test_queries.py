import json

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from framekit.errors import FramekitError
from framekit.model.build import build_model
from framekit.model.collocations import collocates, suggest_members
from framekit.model.model import Model
from framekit.model.quoting import Line, concordance, illustrate
from framekit.model.starter import make_starter
from framekit.space.formats import read_vectors
from framekit.space.space import unit


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("queries")
    text = "Он взял «острые ножи», хлеб. " * 3 + "Острая игла блестит. Тупой нож режет. " + "Тёплый день настал. " * 5
    (folder / "a.txt").write_text(text + "Тонкая игла блестит.", encoding="utf-8")
    return build_model(folder / "a.txt", folder / "model", language="ru", window=1)


def test_association_scores(model):
    knife, needle = collocates(model, "острый")
    g2 = chi2_contingency([[3, 1], [1, 6]], correction=False, lambda_="log-likelihood").statistic
    assert (knife.noun, needle.noun) == ("нож", "игла")
    assert knife[1:6] == pytest.approx((3, 16 / 11, np.log2(33 / 16), 14 + np.log2(6 / 8), g2))


def test_concordance(model):
    assert concordance(model, "острый", "игла", width=2) == [Line("хлеб.", "Острая игла", "блестит.")]
    assert concordance(model, "нож", count=1) == [Line("Он взял «острые", "ножи", "», хлеб. Он взял «острые")]


def test_words_are_found_alike_whatever_was_looked_for_before(model):
    corpus = model.corpus
    words = corpus.word_of_reading[corpus.text(0).tokens]
    for asked in np.random.default_rng(0).integers(len(model.words), size=(30, 3)).tolist():
        model.memory.update(json.loads(json.dumps(model.memory)))
        assert [at.tolist() for _, at in corpus.find(asked)] == [np.flatnonzero(np.isin(words, asked)).tolist()]


def test_a_verbs_phrases_are_those_that_were_counted(tmp_path):
    (tmp_path / "a.txt").write_text("Мальчик взял книгу. Нож режет мясо. Девочка взяла иглу. Игла блестит.", "utf-8")
    model = build_model(tmp_path / "a.txt", tmp_path / "model", language="ru")
    verbs = [model.index(verb) for verb in ("резать", "взять")]
    for relation in ("subject", "object"):
        found = model.count_nouns(model.corpus.occurrences(verbs, relation)).toarray()[0]
        assert found.any() and (found == model.pairs(relation)[verbs].sum(axis=0)).all()


def test_a_phrase_is_counted_as_one_word(model):
    phrases = [(model.index("острый"), model.index(noun)) for noun in ("нож", "день", "игла")]
    rows = model.corpus.count_around(phrases, "modifier").toarray()
    found = [{model.words[word]: row[word] for word in np.flatnonzero(row)} for row in rows]
    assert found == [{"взять": 3, "хлеб": 3}, {}, {"хлеб": 1, "блестеть": 1}]


def test_suggestions_share_nouns_with_the_field(model):
    found = {suggestion.word: suggestion.shared_nouns for suggestion in suggest_members(model, ["тонкий"])}
    assert found == {"острый": ["игла"]}


def test_neighbours_are_of_the_same_frame(planted_model, planted_frames, cli):
    rows = json.loads(cli("neighbours", "тоска", "--model", planted_model.path, "-n", 2, "--json").stdout)
    assert all(row["word"] in " ".join(planted_frames["pain"]) for row in rows)


@pytest.mark.parametrize("extension", ["vec", "dm", "sm"])
def test_exported_counts_read_back(model, cli, tmp_path, extension):
    cli("export", "--model", model.path, "--raw", "-o", tmp_path / f"counts.{extension}")
    np.testing.assert_array_equal(
        read_vectors(tmp_path / f"counts.{extension}").rows(model.words), model.counts.toarray()
    )


def test_a_starter_keeps_statistics_and_no_sentences(planted_model, tmp_path):
    starter = make_starter(planted_model, tmp_path / "starter")
    assert collocates(starter, "острый") == collocates(planted_model, "острый")
    cosines = np.sum(unit(starter.space.rows(starter.words)) * unit(planted_model.space.rows(starter.words)), axis=1)
    assert cosines.min() > 0.99
    assert str(planted_model.path.parent) not in (starter.path / "manifest.json").read_text("utf-8")
    with pytest.raises(FramekitError, match="starter model has no sentences"):
        concordance(starter, "острый")


def test_a_starter_cites_a_verb_after_its_subject(tmp_path):
    (tmp_path / "a.txt").write_text("Dann fiel der Schnee. Heute fiel der Schnee. Der Schnee will fallen.", "utf-8")
    starter = make_starter(build_model(tmp_path / "a.txt", tmp_path / "m", language="de"), tmp_path / "starter")
    assert illustrate(starter, [(starter.index("fallen"), starter.index("Schnee"))], "subject") == [
        ("der Schnee fiel", "")
    ]


def test_a_german_word_is_found_in_its_older_spelling():
    german = Model.starter("de")
    assert german.words[german.index("durchnässt")] == "durchnäßt"


def test_a_search_does_not_depend_on_those_before_it(model, monkeypatch):
    monkeypatch.setattr("framekit.model.corpus._TOKENS_IN_CACHE", 7)
    corpus, (knife, day, needle) = Model(model.path).corpus, map(model.index, ("нож", "день", "игла"))
    for words in ([], [knife, day], [day], [day, needle], [knife], []):
        for text, at in corpus.find(words):
            assert at.tolist() == np.flatnonzero(np.isin(corpus.word_of_reading[text.tokens], words)).tolist()
