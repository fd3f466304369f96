"""Teaching framekit a language."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from framekit.core.language import language_code, language_name
from framekit.corpus.annotate import annotate
from framekit.corpus.languages import TAGGED_LANGUAGES, Grammar
from framekit.corpus.languages.learned import LearnedGrammar
from framekit.corpus.languages.table import Table, forget_table, keep_table, learned_table, version_of
from framekit.corpus.languages.tabled import TabledGrammar
from framekit.corpus.learning import labels
from framekit.corpus.learning.labels import Sentence
from framekit.corpus.learning.statistics import make_table, running_text
from framekit.corpus.sources import find_sources
from framekit.corpus.spacy_pipeline import is_unspaced, load_pipeline
from framekit.corpus.tags import Tag
from framekit.corpus.tokens import Tokens
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.text import first_few, fold

#: Fewer labelled words than this leave too many adjectives unrecognised.
LEAST_WORDS = 10_000
SAMPLE_WORDS = 500_000
_MOST_HELD_OUT = 10_000
# Beyond this size, learning again with the held-out words would add nothing.
_RELEARNED = 150_000
_LEAST_KNOWN = 0.5
_CHECKED = ("NOUN", "ADJ", "VERB")


@dataclass(frozen=True)
class Learned:
    """The tables that :func:`learn_language` has put in use."""

    language: str
    path: Path
    version: str
    source: str
    #: The labelled words. There are none for a language that goes through its pipeline.
    words: int = 0
    #: Of the nouns, adjectives and verbs that were held out, the shares that got the labelled class, and lemma.
    classes_right: float | None = None
    lemmas_right: float | None = None


def learn_language(
    language: str,
    *,
    treebank: StrPath | Sequence[StrPath] = (),
    spacy: str | None = None,
    corpus: StrPath | Sequence[StrPath] = (),
    words: int = SAMPLE_WORDS,
) -> Learned:
    """Learn to tag a language's raw text, and keep the tables for all later builds and studies.

    Give the CoNLL-U files of a ``treebank``, or a ``spacy`` pipeline and a ``corpus``, of which it labels a sample of
    so many ``words``. A language written without spaces needs the pipeline alone, and is read by it from then on.
    """
    code, treebank, corpus = language_code(language), _listed(treebank), _listed(corpus)
    if not code or bool(treebank) == bool(spacy) or (treebank and corpus):
        raise FramekitError(
            "Name a language, and give either --treebank FILE, or --spacy PIPELINE with --corpus TEXTS."
        )
    grammar = TAGGED_LANGUAGES.get(code, LearnedGrammar)(code)
    if not isinstance(grammar, TabledGrammar):
        raise FramekitError("Russian is tagged by a full morphological dictionary, and needs no tables.")
    grammar = grammar.with_table(Table(habits={"elided": []}))
    if spacy:
        nlp = load_pipeline(spacy)
        if nlp.lang != "xx" and language_code(nlp.lang) != code:
            raise FramekitError(f"The pipeline {spacy} is for {language_name(nlp.lang)}, not {language_name(code)}.")
        source = f"{nlp.lang}_{nlp.meta['name']} {nlp.meta['version']}"
        if is_unspaced(code):
            return _kept(code, Table(source, str(Path(spacy).resolve()) if Path(spacy).exists() else spacy))
        if not corpus:
            raise FramekitError("Give --corpus too: the texts, of which the pipeline will label a sample.")
        sources = find_sources(corpus)
        log.info("Labelling a sample of up to %s words", f"{words:,}")
        sentences = labels.pipeline_sentences(sources, spacy, grammar, words)
        source = f"{_named(corpus)} labelled by {source}"
        passages: Iterable[str] = map(" ".join, labels.passages(sources))
    else:
        if is_unspaced(code):
            raise FramekitError(
                f"{language_name(code)} is written without spaces, and a treebank cannot teach framekit to find its "
                f"words. Name a pipeline that does: framekit learn {code} --spacy PIPELINE"
            )
        sentences, source = labels.treebank_sentences(find_sources(treebank)), _named(treebank)
        passages = (" ".join(word.form for word in sentence) for sentence in sentences)
    size = _checked_size(sentences, grammar, "sample" if spacy else "treebank")
    log.info("Learning from %s words", f"{size:,}")
    step = max(10, size // _MOST_HELD_OUT)
    rest = running_text(sentence for number, sentence in enumerate(sentences, 1) if number % step)
    table = make_table(grammar, rest, passages if size > _RELEARNED else ())
    classes, lemmas = _agreement(grammar.with_table(table), sentences[step - 1 :: step] or sentences)
    if size <= _RELEARNED:
        table = make_table(grammar, running_text(sentences), passages)
    if code in TAGGED_LANGUAGES:
        log.warning("These tables replace the ones that framekit comes with. To undo: framekit learn %s --forget", code)
    return replace(_kept(code, replace(table, source=source)), words=size, classes_right=classes, lemmas_right=lemmas)


def forget_language(language: str) -> None:
    """Stop using the tables learned for a language. Models that were built with them keep their own copy."""
    if learned_table(code := language_code(language)) is None:
        raise FramekitError(f"No learned tables are in use for {language_name(code)}.")
    forget_table(code)


def _listed(paths: StrPath | Sequence[StrPath]) -> Sequence[StrPath]:
    return [paths] if isinstance(paths, str | os.PathLike) else paths


def _named(paths: Sequence[StrPath]) -> str:
    return first_few([Path(path).resolve().name for path in paths], 5)


def _kept(code: str, table: Table) -> Learned:
    path = keep_table(code, table)
    return Learned(code, path, version_of(path.read_bytes()), table.source)


def _checked_size(sentences: list[Sentence], grammar: TabledGrammar, what: str) -> int:
    labelled = [word for sentence in sentences for word in sentence if word.upos and word.form[0].isalpha()]
    if sentences and not {"NOUN", "VERB"} <= {word.upos for word in labelled} and sum(map(len, sentences)) > 100:
        raise FramekitError(
            f"The {what} has no words tagged NOUN and VERB. It needs the parts of speech of Universal Dependencies."
        )
    if len(labelled) < LEAST_WORDS:
        raise FramekitError(
            f"The {what} is too small to learn from: it has {len(labelled):,} words with parts of speech, not counting "
            f"repeated sentences. At least {LEAST_WORDS:,} are needed, and 100,000 are much better."
        )
    forms = [word.form for word in labelled[:: len(labelled) // 1000] if not word.form.istitle()]
    if forms and grammar.dictionary and np.mean([grammar.knows(form.lower()) for form in forms]) < _LEAST_KNOWN:
        name = language_name(str(grammar.code))
        raise FramekitError(f"The {what} does not seem to be in {name}: the dictionary lacks its words.")
    return len(labelled)


def _agreement(language: Grammar, sentences: list[Sentence]) -> tuple[float, float]:
    text = running_text(sentences)
    found = annotate(Tokens.encode([word.form for word in text[1:-1]]), language)
    checked = np.array([at for at, word in enumerate(text) if word.upos in _CHECKED], np.intp)
    classes = found.text.tag(checked) == [Tag[text[at].upos] for at in checked]
    return float(np.mean(classes)), float(np.mean([fold(found.lemmas[at]) == fold(text[at].lemma) for at in checked]))
