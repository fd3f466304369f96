"""Filled cells against known answers. Each field is scored with weights and thresholds chosen on the other fields.

    FRAMEKIT_TEST_DATA=... python tests/benchmarks/filling.py [MODELS] [--show FIELD]

MODELS is a folder with the models ru, en, fr and de, which are used beside the starter models. The last lines are the
constants of framekit/filling/calibration.py, fitted on all fields.
"""

import argparse
import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from labelled_cells import LANGUAGES, drafted, experts
from sklearn.linear_model import LogisticRegression

from framekit import Model
from framekit.filling import CorpusJudge
from framekit.filling.calibration import Signs, signs_of
from framekit.filling.texts import ModelText
from framekit.model.store import Sparse

#: Every kind of counted cell must be right this often.
RIGHT = 0.9
#: A kind with fewer counted cells says too little to move a threshold.
FEWEST = 20
#: The models as they are weigh more in the fit than the trials in which something is withheld.
MAIN, WEIGHT_OF_OTHERS = ("starter", "full"), 0.4
BY_WORD = ("seen", "chance", "kin", "kin_chance", "uses", "concepts", "nearness", "breadth")


class Tenth:
    """A model as a tenth of its corpus would give it, but for the vectors."""

    def __init__(self, model):
        self._model = model
        self.pair_rows = cache(self._thinned)

    def __getattr__(self, name):
        return getattr(self._model, name)

    def _thinned(self, relation):
        pairs = self._model.pairs(relation).copy()
        pairs.data = np.random.default_rng(0).binomial(pairs.data.astype(int), 0.1)
        return Sparse.of(pairs)


def trials(inquiry, counts):
    """Yield an inquiry as users may also bring it: a name, the first row of its words, the inquiry and its counts."""

    def plain(rows):
        own = {name: getattr(counts, name)[rows] for name in BY_WORD} | {"overlap": counts.overlap[rows, rows]}
        return rows.start, replace(inquiry, lexemes=inquiry.lexemes[rows], origins={}), replace(counts, **own)

    # Nobody has said which word translates which predicate.
    _, unplaced, theirs = plain(slice(0, len(inquiry.lexemes)))
    yield "plain words", 0, unplaced, theirs
    yield from (("one plain word", *plain(slice(row, row + 1))) for row in range(len(inquiry.lexemes)))
    # As for a language that the noun lexicon lacks.
    yield "no lexicon", 0, inquiry, replace(counts, concepts=counts.concepts * 0)
    yield "plain words, no lexicon", 0, unplaced, replace(theirs, concepts=theirs.concepts * 0)


def cells_of(labelled, text, name):
    """Yield, for each trial, columns with a value for each cell that has a known answer."""
    for whole, counts, verbs in CorpusJudge().count(labelled.inquiry, [text]):
        own = "translation" if whole.questions[0].context.language != whole.language else "predicate"
        kinds = np.where(signs_of(whole, counts, verbs=verbs).own, own, "other word")
        for trial, first, part, theirs in [
            (name, 0, whole, counts),
            *(trials(whole, counts) if name == MAIN[0] else ()),
        ]:
            known = [
                (row, at, labelled.answers[word, question.context.id], f"{word.form} {question.noun}")
                for row, word in enumerate(part.lexemes)
                for at, question in enumerate(part.questions)
                if (word, question.context.id) in labelled.answers
            ]
            if not known:
                continue
            rows, at, truth, names = map(np.array, zip(*known, strict=True))
            signs = signs_of(part, theirs, verbs=verbs)
            source = "experts" if not labelled.drafted else "drafted verbs" if verbs else "drafted adjectives"
            about = {"trial": trial, "field": labelled.field, "source": source}
            yield (
                {"truth": truth, "name": names, "kind": kinds[rows + first, at]}
                | {column: np.full(len(rows), value) for column, value in about.items()}
                | {column: getattr(signs, column)[rows, at] for column in Signs._fields[1:]}
                | {f"term {term}": values[rows, at] for term, values in signs.terms.items()}
            )


def gathered(parts):
    columns = {name: np.hstack([part[name] for part in parts]) for name in parts[0]}
    terms = {name.removeprefix("term "): values for name, values in columns.items() if name.startswith("term ")}
    cells = SimpleNamespace(**columns, signs=Signs(terms, *map(columns.get, Signs._fields[1:])))
    names = np.char.add(np.char.add(cells.source, ", "), cells.kind)
    cells.kinds = {name: names == name for name in np.unique(names).tolist()}
    cells.by_experts = cells.source == "experts"
    return cells


def fit(cells, among):
    """Return the weights, and the most generous thresholds at which every kind of cell is right."""
    terms, main = np.array(list(cells.signs.terms.values())).T, np.isin(cells.trial, MAIN)
    regression = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    # The experts' cells are fewer, and weigh as much in all as the drafted ones.
    weight = np.where(main, 1, WEIGHT_OF_OTHERS) / 4 * np.where(cells.by_experts, 1 / cells.by_experts.mean() - 1, 1)
    regression.fit(terms[among], cells.truth[among], weight[among])
    weights = dict(zip(cells.signs.terms, regression.coef_[0].round(2).tolist(), strict=True))
    probability = cells.signs.probability(weights)

    def holds(side, *sure):
        given = among & main & (cells.signs.answers(probability, sure) == side)
        groups = [given & kind for kind in cells.kinds.values()]
        return all(np.mean(cells.truth[group] == side) >= RIGHT for group in groups if group.sum() >= FEWEST)

    # Past the first of each list a kind may still pass as a whole, but its least sure cells are often wrong.
    yes = next((sure for sure in (0.95, 0.97, 0.99) if holds(1, sure, 0, 0)), 1)
    no = next((sure for sure in (0.2, 0.15, 0.1) if holds(0, 1, sure, sure)), 0)
    unlike = next((sure for sure in (0.3, 0.25) if holds(0, 1, no, sure)), no)
    return weights, (yes, no, unlike)


def report(name, truth, given):
    answered, yes, no = ~np.isnan(given), given == 1, given == 0
    print(
        f"  {name:36} {len(truth):5} cells, answered {answered.mean():.0%}, "
        f"right {(given == truth).sum() / max(answered.sum(), 1):.1%}; "
        f"yes right {truth[yes].sum()}/{yes.sum()}, recall {truth[yes].sum() / truth.sum():.0%}; "
        f"no right {(~truth[no]).sum()}/{no.sum()}; no to everything {1 - truth.mean():.0%}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="?", type=Path)
    parser.add_argument("--show", metavar="FIELD", nargs="*", default=[], help="list these fields' mistakes")
    options = parser.parse_args()
    models = {name: {code: ModelText(Model.starter(code)) for code in LANGUAGES} for name in ("starter", "a tenth")}
    for text in models["a tenth"].values():
        text.corpus = Tenth(text.corpus)
    if options.models:
        models["full"] = {code: ModelText(Model(options.models / code)) for code in LANGUAGES}
    sets = [*experts(Path(os.environ["FRAMEKIT_TEST_DATA"])), *drafted()]
    cells = gathered(
        [part for name in models for one in sets for part in cells_of(one, models[name][one.inquiry.language], name)]
    )

    given, thresholds = np.full(len(cells.truth), np.nan), {}
    for field in np.unique(cells.field).tolist():
        weights, thresholds[field] = fit(cells, cells.field != field)
        answers = cells.signs.answers(cells.signs.probability(weights), thresholds[field])
        given = np.where(cells.field == field, answers, given)
    groups = {
        "experts": cells.by_experts,
        "experts, not the predicate itself": cells.by_experts & (cells.kind != "predicate"),
        "drafted": ~cells.by_experts,
    } | cells.kinds
    for trial in dict.fromkeys(cells.trial.tolist()):
        print(trial)
        for name, group in groups.items():
            report(name, cells.truth[own := group & (cells.trial == trial)], given[own])
        wrong = (cells.trial == trial) & np.isin(cells.field, options.show) & (given == 1 - cells.truth)
        print(*np.char.add(np.where(cells.truth[wrong], "-", "+"), cells.name[wrong]), sep="; ")
    print(thresholds, *fit(cells, np.ones(len(given), bool)), sep="\n")


if __name__ == "__main__":
    main()
