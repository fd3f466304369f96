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
from framekit.workbench.starting import MARGIN, likely_share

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
                points.append((at, rate * model.tokens, share, code == "en"))
                print(
                    f"{field:16} {code} {model.tokens:>11,} tokens {points[-1][1]:7.0f} uses {share:4.0%}", flush=True
                )
    field, uses, shares, is_source = np.array(points).T
    fitted = field < len(FIELDS) / 2
    signs = np.column_stack([np.ones(len(uses)), np.log10(1 + uses), is_source])
    print("At one use, for tenfold, for the source:", np.linalg.lstsq(signs[fitted], shares[fitted])[0].round(2))
    errors = abs(np.array([likely_share(*one) for one in zip(uses, is_source, strict=True)]) - shares)[~fitted]
    plain = abs(shares[fitted].mean() - shares[~fitted]).mean()
    print(f"Other fields: mean error {errors.mean():.2f} (one share for all: {plain:.2f}); ", end="")
    print(f"{(errors <= MARGIN).sum()} of {len(errors)} within the range.")


if __name__ == "__main__":
    main()
