"""The quality of drafts and correlations, for chance, the thesis's recipe and the default, with intervals.

FRAMEKIT_TEST_DATA=... python tests/benchmarks/questionnaire.py [--model RU_MODEL] [--resamples 20]

A draft's score is followed by the mean and the middle 90% of its scores on samples of nine tenths of the phrases, each
drafted afresh with another seed. Correlations have their 95% bootstrap intervals, and chance its middle 90%.
"""

import argparse
import logging
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from framekit.correlation import correlate
from framekit.model.build import build_model
from framekit.model.model import Model
from framekit.model.phrase_lists import read_phrase_list
from framekit.questionnaire import draft_questionnaire
from framekit.questionnaire.evaluation import (
    adjusted_rand,
    chance_scores,
    frames_and_clusters,
    matched_scores,
    read_gold,
)
from framekit.space.formats import read_vectors
from framekit.table import read_table
from framekit.table.sheets import read_records
from framekit.text import fold

PRESETS = ("thesis", "default")
SMOOTH = ("гладкий", "ровный", "скользкий")
DRAWS = 200


def show(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def spread(scores):
    return "{:.2f} ({:.2f} to {:.2f})".format(np.mean(scores), *np.percentile(scores, [5, 95]))


def with_spread(scores):
    return f"**{scores[0]:.3f}**; {spread(scores[1:])}"


def drafts(source, words, only, preset, resamples):
    """Return the draft, and then those of samples of its phrases."""
    whole = draft_questionnaire(source, words, only=only, preset=preset)
    names, rng = whole.clustering.names, np.random.default_rng(0)
    samples = (np.sort(rng.permutation(len(names))[: round(0.9 * len(names))]) for _ in range(resamples))
    return [whole] + [
        draft_questionnaire(source, only=[names[at] for at in sample], preset=preset, seed=seed)
        for seed, sample in enumerate(samples, start=1)
    ]


def matched_f(title, source, words, only, gold, resamples):
    cells = []
    for preset in PRESETS:
        asked = [
            [[fold(context.name) for context in cluster] for cluster in draft.clusters().values()]
            for draft in drafts(source, words, only, preset, resamples)
        ]
        cells.append(with_spread([matched_scores(clusters, gold)[2] for clusters in asked]))
    show(f"Matched F, {title}", spread(chance_scores(len(asked[0]), gold)), *cells)


def rand_indices(model, golds, resamples):
    rng, scores = np.random.default_rng(0), []
    for field, gold in golds.items():
        found = [[frames_and_clusters(d, gold) for d in drafts(model, (), gold, p, resamples)] for p in PRESETS]
        frames, clusters = found[-1][0]
        chance = [adjusted_rand(frames, rng.permutation(clusters)) for _ in range(DRAWS)]
        scores.append((chance, *([adjusted_rand(*labels) for labels in runs] for runs in found)))
        show(f"Adjusted Rand, '{field}'", spread(chance), *map(with_spread, scores[-1][1:]))
    chance, *means = (np.mean(column, axis=0) for column in zip(*scores, strict=True))
    show("Adjusted Rand, mean", spread(chance), *map(with_spread, means))


def shuffled_correlations(result):
    """Return Pearson and partial r when each context gets the vector of a random one."""
    rng, pairs = np.random.default_rng(0), np.triu_indices(len(result.phrases), 1)
    predicates = np.array([predicate for predicate, _ in result.phrases])
    scores = []
    for order in (rng.permutation(len(predicates)) for _ in range(DRAWS)):
        matrices = (result.typological, result.distributional[np.ix_(order, order)], predicates[:, None] == predicates)
        r = np.ma.corrcoef(np.ma.masked_invalid([matrix[pairs] for matrix in matrices]))
        scores.append((r[0, 1], (r[0, 1] - r[0, 2] * r[1, 2]) / np.sqrt((1 - r[0, 2] ** 2) * (1 - r[1, 2] ** 2))))
    return np.transpose(scores)


def correlations(model, field, table):
    results = [correlate(table, model, preset=preset) for preset in PRESETS]
    for name, chance in zip(("pearson", "partial"), shuffled_correlations(results[-1]), strict=True):
        figures = ((getattr(r.overall, name), *getattr(r.overall, f"{name}_interval")) for r in results)
        cells = ("**{:.3f}** ({:.2f} to {:.2f})".format(*figure) for figure in figures)
        show(f"{name.title()} r, direct '{field}'", spread(chance), *cells)


def meanings(model, field, gold):
    # For the gold, яркий свет is a figurative use of 'sharp'. A draft speaks of the phrase's own word.
    gold = {name: meaning for name, meaning in gold.items() if name.startswith(("острый", "колючий", *SMOOTH))}
    labelled = [c for c in draft_questionnaire(model, only=gold).members if c.meaning]
    for meaning in ("direct", "figurative"):
        right = [gold[fold(c.name)] == meaning for c in labelled if c.meaning == meaning]
        print(
            f"'{field}', {meaning}: {sum(right)} of {len(right)} right; the gold has {[*gold.values()].count(meaning)}"
        )


def run(data, model, resamples):
    thesis, mlext = data / "thesis", data / "typology" / "mlext"
    marked, markup = read_phrase_list(thesis / "smooth_marked_phrases.txt"), read_gold(thesis / "smooth_markup.txt")
    gold = {name: markup[name] for name in map(fold, marked)}
    vectors = read_vectors(thesis / "smooth_ruscorp_wa_ppmi_300_norm.dm")
    show("Measure", "Chance", "`--preset thesis`", "Default")
    show(*["---"] * 4)
    matched_f("the thesis's vectors, 246 marked phrases", vectors, (), marked, gold, resamples)
    matched_f("the thesis's vectors, all 378", vectors, (), None, markup, resamples)
    matched_f(
        "corpus, every noun of the three adjectives (a phrase that the gold lacks is a miss)",
        model,
        SMOOTH,
        None,
        gold,
        resamples,
    )
    matched_f("corpus, only the phrases that the gold lists", model, (), marked, gold, resamples)
    golds = {field: read_gold(mlext / f"{field}_markup.tsv") for field in ("sharp", "thick", "straight")}
    rand_indices(model, golds | {"smooth": gold}, resamples)
    for field in ("smooth", "sharp"):
        correlations(model, field, read_table(mlext / f"{field}_direct.tsv"))

    print()
    starters = [Model.starter(code) for code in ("en", "fr", "de")]
    for title, options in {
        "default": {},
        "--no-lexicon": {"lexicon": False},
        "--second en": {"second": starters[:1]},
        "--second en, fr and de": {"second": starters},
    }.items():
        runs = (
            (draft_questionnaire(model, only=g, seed=seed, **options), g)
            for g in (*golds.values(), gold)
            for seed in range(3)
        )
        mean = np.mean([adjusted_rand(*frames_and_clusters(*one)) for one in runs])
        print(f"Mean adjusted Rand, three seeds, {title}: {mean:.3f}")
    sharp = read_records(mlext / "sharp_frames.tsv", ["context", "meaning"])
    meanings(model, "sharp", {fold(row["context"]): row["meaning"] for row in sharp})
    direct = set(map(fold, read_phrase_list(thesis / "smooth_phrases_dir.txt")))
    smooth = map(fold, read_vectors(thesis / "smooth.dm").words)
    meanings(model, "smooth", {name: "direct" if name in direct else "figurative" for name in smooth})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a model of corpora/ru; by default one is built")
    parser.add_argument("--resamples", type=int, default=20)
    options, data = parser.parse_args(), Path(os.environ["FRAMEKIT_TEST_DATA"])
    logging.disable(logging.WARNING)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = options.model or build_model(data / "corpora" / "ru", Path(folder, "ru"), language="ru").path
        run(data, Model(path), options.resamples)


if __name__ == "__main__":
    main()
