"""Annotating a short text in memory, by the same steps that a build takes shard by shard."""

from dataclasses import dataclass

import numpy as np

from framekit.corpus.analysis import analyse_entries
from framekit.corpus.clauses import Clauses
from framekit.corpus.languages import Grammar
from framekit.corpus.lexicon import Choices
from framekit.corpus.spacy_pipeline import parse_with_spacy
from framekit.corpus.tokenizer import tokenize
from framekit.corpus.tokens import Tokens
from framekit.strings import Strings


@dataclass(frozen=True)
class Annotation:
    """Each token's form and lemma, and the text that gives its tags and relations. A break stands at each end."""

    forms: list[str]
    lemmas: list[str]
    text: Clauses
    reading_lemmas: Strings


def annotate(text: str | Tokens, language: Grammar) -> Annotation:
    """Lemmatise and tag raw text, or tokens that are already split."""
    if isinstance(text, str):
        text = parse_with_spacy(text, language.pipeline) if language.pipeline else tokenize(text, language.clitics)
    tokens = Tokens.join([text])
    lexicon, lemmas, cues = analysis = analyse_entries(tokens.entries, language)
    readings = language.choose(Choices(lexicon, tokens.codes))
    # The tokens of one reading share its strings.
    forms, said = (
        np.array(one.tolist(), object)[readings].tolist() for one in (analysis.forms(tokens.entries), lemmas)
    )
    return Annotation(
        forms, said, Clauses(readings, tokens.arcs, lexicon.tag, lexicon.features, language, cues), lemmas
    )
