"""A guess at whether a cluster's meaning is direct or figurative, by the kind of its nouns (Turney et al. 2011).

A word of physical things is used directly of things, and figuratively of notions. Of people, writings and what is
heard or felt it may be either, and so may any use of another kind of word: these get no label.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from framekit.core.context import DIRECT, FIGURATIVE
from framekit.model.model import Model
from framekit.model.words import Words
from framekit.questionnaire.describers import Rows
from framekit.questionnaire.types import Item
from framekit.space.space import Vectors, unit

_THING, _NOTION = 0, 1
#: Model-labelled everyday nouns of five kinds: things, notions, people, sensations and writings.
SEEDS = {
    "ru": (
        "ведро сундук телега лопата молоток ружьё кувшин мешок сапог колесо полено сосна овраг крыльцо шея хвост",
        "мнение причина надежда понятие истина влияние намерение судьба сомнение смысл радость тоска беседа поведение",
        "сосед купец старуха солдат учитель приятель хозяйка мужик дама чиновник юноша гость",
        "крик звон грохот хохот топот свист стон сияние мрак зной духота прохлада буря смрад",
        "газета письмо брошюра альбом записка рукопись словарь страница",
    ),
    "en": (
        "bucket trunk cart spade hammer gun jug sack boot wheel log pine ravine porch neck tail",
        "opinion cause hope notion truth influence intention fate doubt meaning joy sorrow conversation conduct",
        "neighbour merchant widow soldier teacher friend landlady peasant lady clerk lad guest",
        "shout clang roar laughter tramp whistle groan radiance gloom warmth chill coolness storm stench",
        "newspaper letter pamphlet album manuscript dictionary page magazine",
    ),
    "fr": (
        "seau coffre charrette pelle marteau fusil cruche sac botte roue bûche sapin ravin perron cou queue",
        "opinion cause espoir notion vérité influence intention destin doute sens joie chagrin conversation conduite",
        "voisin marchand veuve soldat professeur ami hôtesse paysan dame commis garçon hôte",
        "cri tintement fracas rire murmure sifflement gémissement lueur obscurité chaleur fraîcheur orage puanteur",
        "journal lettre brochure album billet manuscrit dictionnaire page",
    ),
    "de": (
        "Eimer Truhe Karren Schaufel Hammer Flinte Krug Sack Stiefel Rad Balken Tanne Schlucht Treppe Hals Schwanz",
        "Meinung Ursache Hoffnung Begriff Wahrheit Einfluß Absicht Schicksal Zweifel Sinn Freude Kummer Gespräch",
        "Nachbar Kaufmann Witwe Soldat Lehrer Freund Wirtin Bauer Dame Beamte Jüngling Gast",
        "Schrei Klang Lärm Gelächter Geräusch Pfiff Seufzer Schimmer Finsternis Hitze Kühle Sturm Gestank",
        "Zeitung Brief Heft Album Zettel Manuskript Schrift Zeile",
    ),
}
_LEAST_SEEDS, _LEAST_NOUNS = 6, 3
#: A smaller corpus does not place the seeds well enough.
_LEAST_TOKENS = 1_000_000
#: The share of things among a physical word's nouns, and of one kind among a labelled cluster's.
PHYSICAL, UNANIMOUS = 0.3, 0.8


def guess_meanings(model: Model, members: Sequence[Item]) -> list[Item]:
    """Label the clusters that are clearly ``direct`` or ``figurative``."""
    if (centres := _centres(model)) is None:
        return list(members)
    physical = {word: _is_physical(model, model.index(word), centres) for word in {one.predicate for one in members}}
    kinds = defaultdict(list)
    for one in members:
        row = Words(model).row(one.noun) if physical[one.predicate] else None
        kinds[one.cluster].append(-1 if row is None else _kinds(model, np.array([row]), centres)[0])
    labels = {
        cluster: label
        for cluster, own in kinds.items()
        for kind, label in ((_THING, DIRECT), (_NOTION, FIGURATIVE))
        if own.count(kind) >= max(_LEAST_NOUNS, UNANIMOUS * len(own))
    }
    return [replace(one, meaning=one.meaning or labels.get(one.cluster, "")) for one in members]


def _centres(model: Model) -> Vectors | None:
    seeds = SEEDS.get(model.language.code or "")
    if not (seeds and model.has_tags and model.tokens >= _LEAST_TOKENS):
        return None
    found = [[row for row in map(model.space.words.find, words.split()) if row is not None] for words in seeds]
    if min(map(len, found)) < _LEAST_SEEDS:
        return None
    return unit(np.array([unit(model.space.take(rows)).mean(axis=0) for rows in found]))


def _kinds(model: Model, nouns: Rows, centres: Vectors) -> Rows:
    return np.argmax(model.space.take(nouns) @ centres.T, axis=1)


def _is_physical(model: Model, predicate: int, centres: Vectors) -> bool:
    own = model.pairs_of(predicate, model.usual_relation(predicate))[:, : len(model.space.words)]
    weights = np.log1p(own.data.astype(float))
    return bool(weights @ (_kinds(model, own.indices, centres) == _THING) > PHYSICAL * weights.sum())
