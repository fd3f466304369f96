"""Fitting the weights by which a token's neighbours choose among its readings."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from framekit.corpus.analysis import analyse_entries
from framekit.corpus.languages import context
from framekit.corpus.languages.tabled import TabledGrammar
from framekit.corpus.lexicon import Choices
from framekit.corpus.tokens import Tokens

_PENALTY = 3.0


def fit_weights(language: TabledGrammar, forms: list[str], gold: NDArray[np.intp]) -> NDArray[np.float32]:
    """Maximise the likelihood of the labelled states, at the tokens that have theirs among several readings."""
    tokens = Tokens.encode(forms)
    whole = analyse_entries(tokens.entries, language)[0]
    choices = Choices(context.respect_case(whole, capital_nouns=language.capital_nouns)[0], tokens.codes)
    token = np.repeat(np.arange(len(choices.sizes)), choices.sizes)
    right = context.states(choices.lexicon).take(choices.reading) == gold[choices.position]
    learnable = np.bincount(token, right)[token] > 0
    token, right = token[learnable], right[learnable]
    prior = choices.lexicon.log_probability.take(choices.reading[learnable])
    columns = np.column_stack([place[learnable] for place in context.places(choices, by_tag=language.weighs_tags)])
    rows = np.arange(0, columns.size + 1, columns.shape[1])
    # The weights of clues that never occur stay 0, and a treebank has few of them all.
    seen = np.bincount(columns.ravel(), minlength=context.WEIGHTS) > 0
    design = csr_array((np.ones(columns.size), (seen.cumsum() - 1)[columns.ravel()], rows), (len(token), seen.sum()))
    # Rare and common clues converge alike when each is scaled by its frequency.
    scale = 1 / np.sqrt(_PENALTY + 0.1 * design.sum(axis=0))

    def loss(scaled: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = scaled * scale
        odds = np.exp(prior + design @ weights)
        probability = odds / np.bincount(token, odds)[token]
        value = _PENALTY / 2 * weights @ weights - np.log(probability[right]).sum()
        return value, (_PENALTY * weights + design.T @ (probability - right)) * scale

    weights = np.zeros(context.WEIGHTS, np.float32)
    if seen.any():
        weights[seen] = minimize(loss, 0 * scale, jac=True, method="L-BFGS-B", options={"maxiter": 30}).x * scale
    return weights
