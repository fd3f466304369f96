"""Adjective and noun pairs found in the raw text of a treebank, with the tables that are in use for its language.

A pair is right if the treebank has an ADJ as ``amod`` of that NOUN, or as a conjunct of such an ADJ. "strict" counts
the conjuncts as wrong, and also asks for ordinals in figures, which framekit never counts as words.
 With a pipeline and a text, it also compares a build's CPU time with spaCy's.

Usage: python tests/benchmarks/learning.py LANGUAGE FILE.conllu [PIPELINE TEXT]
"""

import sys
import tempfile
import time
from pathlib import Path

import conllu
import numpy as np

from framekit.corpus.annotate import annotate
from framekit.corpus.languages import get_language
from framekit.corpus.relations import find_pairs
from framekit.corpus.tags import SENTENCE_MARK
from framekit.files import read_text
from framekit.model.build import build_model
from framekit.text import clean, fold

_SPACY_EVERY = 20


def read_pairs(path):
    """Return the text, the token of each of its letters, and each pair of tokens with its lemmas and its link."""
    text, token_of, gold = [], [], {}
    for sentence in conllu.parse(read_text(path)):
        words, places = {word["id"]: word for word in sentence if isinstance(word["id"], int)}, {}
        for word in sentence:
            first, sign, last = word["id"] if isinstance(word["id"], tuple) else (word["id"], "-", word["id"])
            if sign == "-" and first not in places:
                places |= dict.fromkeys(range(first, last + 1), len(text))
                token_of += [len(text)] * len(clean(word["form"]).replace(" ", ""))
                text.append(word["form"] + ("" if (word["misc"] or {}).get("SpaceAfter") == "No" else " "))
        text.append("\n\n")
        for word in words.values():
            first = words[word["head"]] if word["deprel"] == "conj" else word
            if word["upos"] == "ADJ" and first["deprel"] == "amod" and (noun := words[first["head"]])["upos"] == "NOUN":
                lemmas = (fold(word["lemma"].replace("#", "")), fold(noun["lemma"].replace("#", "")))
                gold[places[word["id"]], places[noun["id"]]] = lemmas, word["deprel"], word["form"][0].isalpha()
    return "".join(text), np.array(token_of), gold


def score(language, path):
    raw, token_of, gold = read_pairs(path)
    annotation = annotate(raw, language)
    ends = np.cumsum([len(form) * (form != SENTENCE_MARK) for form in annotation.forms])
    assert ends[-1] == len(token_of)
    token, lemmas = token_of[ends - 1], annotation.lemmas
    pairs = zip(*find_pairs(annotation.text, "modifier", np.arange(len(ends))), strict=True)
    found = {(token[one], token[noun]): (fold(lemmas[one]), fold(lemmas[noun])) for one, noun in pairs}
    right, strict = found.keys() & gold, {pair for pair, (_, link, _) in gold.items() if link == "amod"}
    lettered = {pair for pair, (_, _, is_word) in gold.items() if is_word}
    return {
        "precision": len(right) / len(found),
        "recall": len(right & lettered) / len(lettered),
        "strict precision": len(right & strict) / len(found),
        "strict recall": len(right & strict) / len(strict),
        "both lemmas right": np.mean([found[pair] == gold[pair][0] for pair in right]),
    }


def speeds(code, pipeline, path):
    """Return characters a CPU second, for a whole build and for spaCy's annotation alone of a part of the text."""
    import spacy

    text, start = read_text(path), time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        build_model(path, Path(folder) / "model", language=code, workers=1)
    own = len(text) / (time.process_time() - start)
    nlp, lines = spacy.load(pipeline, exclude=["ner"]), text.splitlines()[::_SPACY_EVERY]
    start = time.process_time()
    for _ in nlp.pipe(lines):
        pass
    return own, sum(map(len, lines)) / (time.process_time() - start)


if __name__ == "__main__":
    code, treebank, *timed = sys.argv[1:]
    if timed:
        own, peer = speeds(code, *timed)
        print(f"characters a second: build {own:,.0f}, spaCy {peer:,.0f}, ratio {own / peer:.1f}")
    print(", ".join(f"{name} {value:.3f}" for name, value in score(get_language(code), treebank).items()))
