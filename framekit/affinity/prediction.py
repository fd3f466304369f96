"""Guesses for the cells of a filled table that the corpus leaves unknown."""

from dataclasses import replace

import numpy as np

from framekit.affinity.common_space import CommonSpace
from framekit.affinity.frames import compose, word_vectors
from framekit.affinity.spelling import standard_code
from framekit.progress import log
from framekit.space.space import unit
from framekit.table.cells import Cell
from framekit.table.model import Table
from framekit.translation.types import Translation

#: A cell is predicted yes from the first chance up, and no up to the second. Between them it stays unknown.
YES_FROM, NO_UP_TO = 0.75, 0.4
MIN_EXAMPLES = 3


def predict_cells(table: Table, translation: Translation, space: CommonSpace) -> Table:
    """Add cells of the basis ``predicted`` to a table that :func:`framekit.translation.fill` made of ``translation``.

    They count only where predictions are asked for. A logistic regression learns from the table's own yes cells how
    near a predicate is to its nouns, and its phrase to the original. As an unseen phrase may well be a good one, the
    chances are then scaled by those of the yes cells (Elkan and Noto 2008).
    """
    from sklearn.linear_model import LogisticRegression

    language = space.code(translation.language or table.languages[0])
    origin = standard_code(translation.source_language)
    by_name = {c.context.name if c.context.predicate else c.context.noun: c for c in translation.nouns if c.context}
    choices = [by_name[context.name] for context in table.contexts]
    originals = [(c.context.predicate, c.context.noun) for c in choices if c.context]
    nouns = word_vectors(space, language, [choice.word for choice in choices])
    phrases = np.zeros_like(nouns)
    if origin in space.members:
        # The original noun settles the sense of its translation, and stands in for one that has no vector.
        nouns = unit(nouns + word_vectors(space, origin, [noun for _, noun in originals]))
        phrases = compose(space, origin, originals)
    predicates = word_vectors(space, language, [lexeme.form for lexeme in table.lexemes])
    nearness, faithfulness = predicates @ nouns.T, (unit(predicates[:, None] + nouns) * phrases).sum(axis=2)
    features = np.stack([nearness, faithfulness], axis=2)
    answers, usable = table.answers(), np.outer(np.any(predicates, axis=1), np.any(nouns, axis=1))
    x, seen = features[usable], answers[usable] == 1
    if min(seen.sum(), (~seen).sum()) < MIN_EXAMPLES:
        log.warning(f"Nothing is predicted: that takes {MIN_EXAMPLES} yes cells with vectors, and as many others.")
        return table
    x = (x - x.mean(axis=0)) / np.maximum(x.std(axis=0), 1e-6)
    likelihood = LogisticRegression().fit(x, seen).predict_proba(x)[:, 1]
    chances = np.full(answers.shape, np.nan)
    chances[usable] = np.minimum(likelihood / likelihood[seen].mean(), 1)
    guesses = []
    for row, column in np.argwhere(np.isnan(answers) & ((chances >= YES_FROM) | (chances <= NO_UP_TO))).tolist():
        lexeme, name, chance = table.lexemes[row], table.contexts[column].name, round(float(chances[row, column]), 3)
        asked = table.cell(lexeme, name)
        guess = Cell(
            chance >= YES_FROM, "predicted", None, chance, asked.translation, asked.phrase, source="common space"
        )
        guesses.append((lexeme, name, guess))
    merged = Table.from_cells(table.contexts, [*table.cells(), *guesses], lexemes=table.lexemes)
    return replace(table, rows=merged.rows)
