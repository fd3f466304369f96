"""Score each field's draft with constants that were chosen on the other three.

FRAMEKIT_TEST_DATA=... python tests/benchmarks/questionnaire_constants.py RU_MODEL [--trials 300]

Constants are drawn at random, and every draw is scored on every field. A field is then drafted with the mean of the
tenth of the draws that did best on the others. The product's constants are near those that did best on all four.
"""

import argparse
import logging
import os
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from framekit.model.model import Model
from framekit.model.noun_labels import NounLabels
from framekit.model.phrase_lists import read_phrase_list
from framekit.model.words import Words
from framekit.questionnaire import clustering, describers, draft_questionnaire, frames
from framekit.questionnaire.describers import Counts, Lexicon, SamePredicate
from framekit.questionnaire.evaluation import adjusted_rand, frames_and_clusters, matched_scores, read_gold
from framekit.questionnaire.naming import named
from framekit.questionnaire.plainness import noun_keys, plainness
from framekit.text import fold

WORDS = {
    "sharp": ["острый", "колючий"],
    "thick": ["толстый", "широкий", "просторный"],
    "straight": ["прямой"],
    "smooth": ["гладкий", "ровный", "скользкий"],
}
WEIGHTS = {"predicate": (0.7, 1.8), "class": (0, 0.3), "kind": (0, 0.4), "form": (0, 0.5), "topology": (0, 0.7)}
CLUSTERING = {
    "RELATED": (0.2, 0.8),
    "REACH": (0.4, 1.1),
    "GRAIN": (10, 16),
    "GROWTH": (0.1, 0.5),
    "REPEAT": (0.4, 0.7),
    "AGREEMENT": (0.3, 0.6),
}


def read_golds(data):
    golds = {field: read_gold(data / f"typology/mlext/{field}_markup.tsv") for field in list(WORDS)[:3]}
    markup = read_gold(data / "thesis/smooth_markup.txt")
    marked = map(fold, read_phrase_list(data / "thesis/smooth_marked_phrases.txt"))
    return golds | {"smooth": {name: markup[name] for name in marked}}


def drafter(model, **request):
    """Return a function from constants to a draft. What does not depend on them is done once."""
    whole, labels = draft_questionnaire(model, **request), NounLabels(Words(model), "ru")
    members = sorted(whole.members, key=lambda one: whole.clustering.names.index(one.id))
    counts = Counts(model).describe(members)
    listed = Lexicon(labels).describe(members)
    known = {"affinities": plainness(members, labels), "nouns": noun_keys(members, labels)}

    def draft(constants, seed):
        for module in (clustering, describers, frames):
            vars(module).update({name: value for name, value in constants.items() if hasattr(module, name)})
        weighed = SamePredicate(model=model).describe(members) + listed
        views = counts + [view._replace(weight=constants[name]) for view, name in zip(weighed, WEIGHTS, strict=True)]
        found = frames.find_frames(members, [SimpleNamespace(describe=lambda _: views)], seed=seed, **known)
        return named(found, labels, sift=True) if "words" in request else found

    return draft


def rand(draft, gold):
    return adjusted_rand(*frames_and_clusters(draft, gold))


def matched_f(draft, gold):
    return matched_scores([[fold(one.id) for one in cluster] for cluster in draft.clusters().values()], gold)[2]


def both_scores(draft, gold):
    return rand(draft, gold) + matched_f(draft, gold)


def search(ranges, drafters, score, golds, trials):
    """Return the best constants with each field left out, and with none."""
    draws = np.random.default_rng(0).uniform(*zip(*ranges.values(), strict=True), (trials, len(ranges)))
    clustering.MOST_BATCHES, usual = 10, clustering.MOST_BATCHES
    scores = np.array(
        [
            [score(drafters[field](dict(zip(ranges, draw, strict=True)), seed), golds[field]) for field in golds]
            for seed, draw in enumerate(draws)
        ]
    )
    clustering.MOST_BATCHES = usual
    best = {}
    for left_out in [*golds, None]:
        order = np.argsort(-scores[:, [field != left_out for field in golds]].mean(axis=1))
        best[left_out] = dict(zip(ranges, draws[order[: trials // 10]].mean(axis=0).round(2).tolist(), strict=True))
    return best


def report(title, drafters, score, golds, constants):
    for how, left_out in (("chosen on the other fields", True), ("chosen on all four", False)):
        own = {field: constants[field if left_out else None] for field in golds}
        scores = [np.mean([score(drafters[f](own[f], seed), golds[f]) for seed in range(5)]) for f in golds]
        print(f"{title}, {how}:", *map("{} {:.3f}".format, golds, scores), f"mean {np.mean(scores):.3f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--trials", type=int, default=300)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    model, golds = Model(options.model), read_golds(Path(os.environ["FRAMEKIT_TEST_DATA"]))
    listed = {field: drafter(model, only=list(gold)) for field, gold in golds.items()}
    grouping = search(WEIGHTS | CLUSTERING, listed, both_scores, golds, options.trials)
    report("Adjusted Rand", listed, rand, golds, grouping)
    found = {field: drafter(model, words=words) for field, words in WORDS.items()}
    report("Matched F from the corpus", found, matched_f, golds, grouping)
    print(grouping[None])


if __name__ == "__main__":
    main()
