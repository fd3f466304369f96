"""Affinity on 22 languages against the reference values, and translation precision by method.

    FRAMEKIT_TEST_DATA=... python tests/benchmarks/affinity.py PIPELINES [--models FOLDER]

PIPELINES is a folder of the spaCy pipelines that language-codes.tsv names. FOLDER has framekit's models en, ru, fr, de.
"""

import argparse
import os
from pathlib import Path

import numpy as np

from framekit.affinity import align, measure_affinity, read_wordlist
from framekit.core.language import language_code
from framekit.table.sheets import read_records

DATA = Path(os.environ["FRAMEKIT_TEST_DATA"])
AFFINITY = DATA / "affinity"
METHODS = {
    "--preset paper": {"preset": "paper"},
    "default": {},
    "--refine 2": {"refine": 2},
    "--refine 2 --ridge": {"refine": 2, "ridge": True},
}


def against_reference(affinity):
    ours = dict(zip((concept.id for concept in affinity.concepts), affinity.semaff, strict=True))
    rows = read_records(AFFINITY / "reference/semaff.tsv", ["semaff"])
    semaff = [(ours[row["concept_id"]], row.number("semaff")) for row in rows if row["concept_id"] in ours]
    distances, sdist = affinity.sdist(), []
    for row in read_records(AFFINITY / "reference/sdist.tsv", ["sdist"]):
        one, other = (affinity.languages.index(language_code(row[f"language_{n}"])) for n in (1, 2))
        sdist.append((distances[one, other], row.number("sdist")))
    return [(np.corrcoef(np.transpose(pairs))[0, 1], len(pairs)) for pairs in (semaff, sdist)]


def precision(space):
    nearest, csls = 100 * np.mean([(one.nearest, one.csls) for one in space.precision.values()], axis=0)
    each = " ".join(f"{code} {100 * one.csls:.1f}" for code, one in space.precision.items())
    return f"P@1 nearest {nearest:.1f}, CSLS {csls:.1f} ({each})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipelines", type=Path)
    parser.add_argument("--models", type=Path)
    options = parser.parse_args()
    words = read_wordlist(AFFINITY / "northeuralex")
    codes = read_records(AFFINITY / "language-codes.tsv", ["muse", "spacy_model"])
    pipelines = {row["muse"]: options.pipelines / row["spacy_model"] for row in codes}
    for name, settings in METHODS.items():
        space = align(pipelines, [AFFINITY / "muse"], hold_out=words, **settings)
        (semaff, concepts), (sdist, pairs) = against_reference(measure_affinity(space, words))
        print(f"{name}: {precision(space)}")
        print(f"    SemAff r {semaff:.3f} ({concepts} concepts), SDist r {sdist:.3f} ({pairs} pairs)", flush=True)
        assert name != "--preset paper" or min(semaff, sdist) >= 0.98
    if options.models:
        models = {code: options.models / code for code in ("en", "ru", "fr", "de")}
        for pivot, dictionaries in (("en", AFFINITY / "muse"), ("ru", DATA / "dictionaries/tei")):
            for name, settings in {"default": {}, "--refine 2 --ridge": METHODS["--refine 2 --ridge"]}.items():
                space = align(models, [dictionaries], pivot=pivot, hold_out=words, **settings)
                print(f"models onto {pivot}, {dictionaries.name}, {name}: {precision(space)}", flush=True)


if __name__ == "__main__":
    main()
