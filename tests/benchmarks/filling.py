"""Filled cells against known answers. Each field is scored with weights and thresholds chosen on the other fields.

    FRAMEKIT_TEST_DATA=... python tests/benchmarks/filling.py [MODELS] [--show FIELD]

MODELS is a folder with the models ru, en, fr and de, which are used beside the starter models. The last lines are the
constants of framekit/filling/calibration.py, fitted on all fields.
"""

import argparse
import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from labelled_cells import LANGUAGES, Labelled, drafted, experts
from sklearn.linear_model import LogisticRegression

from framekit import Model
from framekit.filling import CorpusJudge
from framekit.filling.calibration import Signs, signs_of

#: Even the less sure half of the cells that a threshold lets in must be right this often.
RIGHT = 0.9


class Case(NamedTuple):
    labelled: Labelled
    kind: str
    verbs: bool
    signs: Signs
    #: The rows and columns of the cells with known answers, and those answers.
    at: tuple
    truth: np.ndarray
    names: list


def cases(sets, models, kind):
    for labelled in sets:
        for part, counts, verbs in CorpusJudge(models[labelled.inquiry.language]).count(labelled.inquiry):
            cells = [
                (row, at, labelled.answers[word, question.context.id], f"{word.form} {question.noun}")
                for row, word in enumerate(part.lexemes)
                for at, question in enumerate(part.questions)
                if (word, question.context.id) in labelled.answers
            ]
            rows, columns, truth, names = map(list, zip(*cells, strict=True))
            signs = signs_of(part, counts, verbs=verbs)
            yield Case(labelled, kind, verbs, signs, (rows, columns), np.array(truth), names)


def fit(training):
    """Return the weights, and the most generous thresholds at which yes and no are right on both kinds of frames."""
    names = list(training[0].signs.terms)
    terms = np.vstack([np.array([case.signs.terms[name][case.at] for name in names]).T for case in training])
    truth = np.hstack([case.truth for case in training])
    fitted = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(terms, truth).coef_[0]
    weights = dict(zip(names, fitted.round(2).tolist(), strict=True))
    is_drafted = np.hstack([[case.labelled.drafted] * len(case.truth) for case in training])

    plain = np.hstack([case.signs.plain[case.at] for case in training])
    doubt = np.abs(terms @ fitted)

    def holds(side, *sure):
        given = (np.hstack([answers(case, weights, *sure) for case in training]) == side) & ~plain
        kinds = [truth[given & (is_drafted == own)][doubt[given & (is_drafted == own)].argsort()] for own in (0, 1)]
        return all(np.mean(kind[: len(kind) // 2 + 1] == side) >= RIGHT for kind in kinds)

    yes = next((sure for sure in (0.8, 0.85, 0.9, 0.95) if holds(1, sure, 0)), 1)
    no = next((sure for sure in (0.35, 0.3, 0.25, 0.2, 0.15, 0.1, 0.05) if holds(0, 1, sure)), 0)
    return weights, yes, no


def answers(case, weights, *sure):
    return case.signs.answers(case.signs.probability(weights), *sure)[case.at]


def report(name, truth, given):
    answered, yes, no = ~np.isnan(given), given == 1, given == 0
    print(
        f"{name:48} {len(truth):5} cells, answered {answered.mean():.0%}, "
        f"right {np.mean(given[answered] == truth[answered]):.1%}; "
        f"yes right {truth[yes].sum()}/{yes.sum()}, recall {truth[yes].sum() / truth.sum():.0%}; "
        f"no right {(~truth[no]).sum()}/{no.sum()}; no to everything {1 - truth.mean():.0%}"
    )


def groups(case):
    """Return masks of a case's cells."""
    other, labelled = ~case.signs.own[case.at], case.labelled
    every, foreign = np.ones_like(other), labelled.inquiry.language != "ru"
    if labelled.drafted:
        return {"drafted": every, "drafted, other words": other, "drafted, verbs": every & case.verbs} | {
            "drafted, 'wet'": every & (labelled.field == "wet")
        }
    return {
        "experts": every,
        "experts, not the predicate itself": other | foreign,
        "experts, nor a translation of it": other,
        "experts, translations of it": ~other & foreign,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="?", type=Path)
    parser.add_argument("--show", metavar="FIELD", nargs="*", default=[], help="list these fields' mistakes")
    options = parser.parse_args()
    sets = [*experts(Path(os.environ["FRAMEKIT_TEST_DATA"])), *drafted()]
    models = {"starter": {code: Model.starter(code) for code in LANGUAGES}}
    if options.models:
        models["full"] = {code: Model(options.models / code) for code in LANGUAGES}
    training = [case for kind, own in models.items() for case in cases(sets, own, kind)]
    # Nobody has said which word translates which predicate.
    unplaced = [one._replace(inquiry=replace(one.inquiry, origins={})) for one in sets]
    constants = {one.field: None for one in sets}
    constants = {field: fit([case for case in training if case.labelled.field != field]) for field in constants}
    scored = {}
    for case in [*training, *cases(unplaced, models["starter"], "no origins")]:
        given = answers(case, *constants[case.labelled.field])
        for name, mask in groups(case).items():
            scored.setdefault(f"{case.kind}: {name}", []).append((case.truth[mask], given[mask]))
        if case.labelled.field in options.show:
            wrong = [
                f"{'-+'[int(one)]}{name}"
                for name, one, right in zip(case.names, given, case.truth, strict=True)
                if one == 1 - right
            ]
            print(case.kind, case.labelled.field, *wrong, sep="; ")
    for name, parts in sorted(scored.items()):
        report(name, *map(np.hstack, zip(*parts, strict=True)))
    print({field: own[1:] for field, own in constants.items()}, *fit(training), sep="\n")


if __name__ == "__main__":
    main()
