"""How well does the start page foretell the share of a language's cells that its corpus will answer?

Eight English fields are filled from the starter models and from small models of German and French. The line is fitted
on the first four fields, and the constants in workbench/starting.py are scored on the others. Run with
FRAMEKIT_TEST_DATA set.
"""

import logging
import lzma
import os
import tempfile
from pathlib import Path

import numpy as np

from framekit import Model, build_model, draft_questionnaire, fill, translate
from framekit.translation import open_dictionaries
from framekit.workbench.starting import likely_range

FIELDS = ["heavy", "smooth slippery", "thick", "sticky", "deep shallow", "dry", "blunt dull", "soft"]
CHARACTERS = {"de": 1_500_000, "fr": 10_000_000}


def small_models(data, folder):
    for code, size in CHARACTERS.items():
        with lzma.open(data / "corpora" / code / "part-01.txt.xz", "rt", encoding="utf-8") as stream:
            (folder / f"{code}.txt").write_text(stream.read(size), "utf-8")
        yield code, build_model([folder / f"{code}.txt"], folder / code, language=code)


def main():
    logging.disable(logging.WARNING)
    data, english = Path(os.environ["FRAMEKIT_TEST_DATA"]), Model.starter("en")
    sources, points = open_dictionaries([data / "dictionaries" / "tei"]), []
    with tempfile.TemporaryDirectory() as folder:
        models = [*((code, Model.starter(code)) for code in ("en", "ru", "de")), *small_models(data, Path(folder))]
        for at, field in enumerate(FIELDS):
            drafted = draft_questionnaire(english, field.split())
            rate = sum(int(english.frequency[english.index(word)]) for word in field.split()) / english.tokens
            for code, model in models:
                asked = drafted if code == "en" else translate(drafted, code, sources, model=model)
                share = 1 - fill(asked, model).summary()["unknown_share"] if asked.predicates else 0
                points.append((at, rate * model.tokens, share, len(field.split()) * (code == "en")))
                print(
                    f"{field:16} {code} {model.tokens:>11,} tokens {points[-1][1]:7.0f} uses {share:4.0%}", flush=True
                )
    field, uses, shares, words = np.array(points).T
    fitted, scored = (field < len(FIELDS) / 2) & (words == 0), field >= len(FIELDS) / 2
    line = np.polyfit(np.log10(1 + uses[fitted]), shares[fitted], 1)
    margin = np.quantile(abs(np.polyval(line, np.log10(1 + uses[fitted])).clip(0) - shares[fitted]), 0.9)
    print(f"At one use {line[1]:.2f}, for tenfold {line[0]:.2f}, margin {margin:.2f}")
    low, high = np.array(list(map(likely_range, uses[scored], words[scored]))).T
    error, plain = abs((low + high) / 2 - shares[scored]), abs(shares[~scored].mean() - shares[scored])
    print(f"Other fields: mean error {error.mean():.2f} (one share for all: {plain.mean():.2f})")
    print(f"{((low <= shares[scored]) & (shares[scored] <= high)).sum()} of {scored.sum()} lie within the range.")


if __name__ == "__main__":
    main()
