"""What a draft of verbs needs to know of a noun: its labels, and whether it is a person, a thing or a notion."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from framekit import lexicon
from framekit.corpus.tags import Tag
from framekit.model.model import Model
from framekit.model.noun_labels import NounLabels, columns
from framekit.space.space import Vectors

PERSON, THING, NOTION = "person", "thing", "notion"
_PERSONS = ("person", "group", "being")
_THINGS = ("animal", "plant", "body", "artefact", "building", "food", "substance", "place", "nature", "form")


class Noun(NamedTuple):
    #: The lemma, which for a diminutive is that of its base.
    lemma: str
    #: The share of it that has each of the lexicon's labels, and those that hold for most of it.
    row: Vectors
    labels: set[str]
    #: ``person``, ``thing``, ``notion``, or empty if nothing is known.
    sphere: str
    is_listed: bool


def askable(model: Model, words: Sequence[int]) -> list[int]:
    """Leave out names, slurs and words such as *thing*."""
    language = model.language
    return [
        word
        for word in words
        if model.tags[word] not in (Tag.PROPN, Tag.ADJ)
        and model.words[word] not in language.dummy_nouns
        and not lexicon.is_offensive(model.words[word], language.code or "")
    ]


def described_nouns(model: Model, words: Sequence[int], labelled: NounLabels) -> dict[int, Noun]:
    names = np.array(list(columns()))
    bases = {word: model.words.find(lexicon.fold_diminutive(model.words[word], labelled.language)) for word in words}
    kept = {word: model.words[word if base is None else base] for word, base in bases.items()}
    spheres = np.zeros((len(names), 3), np.float32)
    for at, label in enumerate(names):
        feature, _, value = label.partition("=")
        spheres[at, 0 if value in _PERSONS else 1 if value in _THINGS else 2] = feature == "class"
    nouns = {}
    for (word, lemma), row in zip(kept.items(), labelled.rows(list(kept.values())), strict=True):
        # Among so many nouns any sense finds company, so a listed noun keeps its basic one.
        if senses := labelled.senses(lemma):
            row = np.zeros_like(row)
            row[[columns()[label] for label in senses[0].features]] = 1
        shares = row @ spheres
        sphere = (PERSON, THING, NOTION)[int(shares.argmax())] if shares.any() else ""
        nouns[word] = Noun(lemma, row, set(names[row > 0.5].tolist()), sphere, bool(senses))
    return nouns
