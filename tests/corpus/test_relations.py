import runpy
from pathlib import Path

import numpy as np
import pytest

from framekit.corpus.annotate import annotate
from framekit.corpus.languages import get_language
from framekit.corpus.relations import find_pairs
from framekit.corpus.tokens import ARC, Link, Tokens


def pairs(code, text, relation):
    annotation = annotate(text, get_language(code))
    found = find_pairs(annotation.text, relation, np.arange(len(annotation.forms)))
    return {f"{annotation.lemmas[predicate]} {annotation.lemmas[noun]}" for predicate, noun in zip(*found, strict=True)}


@pytest.mark.parametrize(
    ("code", "relation", "sentence", "expected"),
    [
        ("ru", "modifier", "Он взял острый, длинный и тонкий нож.", "острый нож, длинный нож, тонкий нож"),
        ("ru", "modifier", "Лежали два острых ножа.", "острый нож"),
        ("ru", "modifier", "Он считал острым саблю.", ""),
        ("ru", "modifier", "Остр нож.", ""),
        ("ru", "predicative", "Нож был очень острым. Игла остра.", "острый нож, острый игла"),
        ("ru", "predicative", "Он взял острый нож.", ""),
        ("ru", "subject", "Ветви деревьев тихо качались.", "качаться ветвь"),
        ("ru", "subject", "На ветру качалась старая сосна.", "качаться сосна"),
        ("ru", "object", "Ветер качал старую сосну.", "качать сосна"),
        ("en", "modifier", "She took a long, sharp kitchen knife.", "long knife, sharp knife"),
        ("en", "modifier", "It was sharp. Knives lay there.", ""),
        ("en", "predicative", "The knife was long and very sharp.", "long knife, sharp knife"),
        ("en", "subject", "The branches of the old trees were swaying.", "sway branch"),
        ("en", "subject", "The wind has shaken it. The tree was shaken.", "shake wind"),
        ("en", "object", "He took the man's knife and went for water.", "take knife"),
        ("fr", "modifier", "Il a une petite lame fine et tranchante.", "petit lame, fin lame, tranchant lame"),
        ("fr", "modifier", "Il a une pointe de fer aiguë.", "aigu pointe"),
        ("fr", "predicative", "La lame est très fine.", "fin lame"),
        ("fr", "subject", "Les arbres noirs se balançaient.", "balancer arbre"),
        ("fr", "object", "Elle a coupé la corde.", "couper corde"),
        ("de", "modifier", "Er nahm ein langes, scharfes Messer.", "lang Messer, scharf Messer"),
        ("de", "modifier", "Er sah scharf Leute an.", ""),
        ("de", "predicative", "Das Messer ist scharf. Er weiß, daß die Nadel spitz ist.", "scharf Messer, spitz Nadel"),
        ("de", "subject", "Im Winde schwankte der Baum.", "schwanken Baum"),
        ("de", "subject", "Er sah, daß die Frau das Brot nahm.", "nehmen Frau"),
        ("de", "object", "Die Frau hat das Brot genommen. Er trug den Korb.", "nehmen Brot, tragen Korb"),
        ("it", "adjacent", "coltello acuto", "acuto coltello"),
        ("it", "modifier", "coltello acuto", ""),
        ("es", "modifier", "un cuchillo agudo", "agudo cuchillo"),
    ],
)
def test_pairs_by_order(code, relation, sentence, expected):
    assert pairs(code, sentence, relation) == set(filter(None, expected.split(", ")))


@pytest.mark.parametrize(
    ("relation", "expected"),
    [("modifier", {"острый нож", "длинный нож"}), ("subject", {"резать нож"}), ("object", {"резать хлеб"})],
)
def test_dependencies_overrule_order(relation, expected):
    words = [
        ("хлеб", "NOUN", 1, Link.OBJECT),
        ("резать", "VERB", 0, Link.OTHER),
        ("нож", "NOUN", -1, Link.SUBJECT),
        ("острый", "ADJ", -1, Link.MODIFIER),
        ("и", "CCONJ", 1, Link.OTHER),
        ("длинный", "ADJ", -2, Link.CONJUNCT),
    ]
    arcs = np.array([(head, link) for *_, head, link in words], ARC)
    tokens = Tokens.encode([f"{word}\t{word}\t{tag}\t_" for word, tag, *_ in words], arcs)
    assert pairs("ru", tokens, relation) == expected


@pytest.mark.parametrize(
    ("code", "precision", "recall"), [("ru", 0.95, 0.85), ("en", 0.88, 0.8), ("fr", 0.88, 0.75), ("de", 0.9, 0.85)]
)
def test_adjectives_before_nouns_in_treebanks(data, code, precision, recall):
    score = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "tagging.py"))["score"]
    found = score(code, sorted((data / "corpora" / "ud").glob(f"{code}_*-test.conllu.xz")))["adjacent"]
    assert found[0] >= precision
    assert found[1] >= recall
