"""Counting and quoting phrases in a model's corpus, and in a translation."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from framekit.core.context import Argument, Context
from framekit.core.judge import Inquiry
from framekit.core.lexeme import lemmas_of
from framekit.filling.calibration import field_words
from framekit.filling.counting import Counts, Sample, count
from framekit.model.clause_table import ClauseTable, Rows
from framekit.model.model import Model
from framekit.model.participants import Sketch
from framekit.model.quoting import Phrase, Quotation, quote_clauses, quote_phrases
from framekit.translation.sources.base import Direction
from framekit.translation.usage import Counted, Usage

if TYPE_CHECKING:
    from framekit.translation.sources.parallel import ParallelCorpus


class Text(ABC):
    name: str
    corpus: Counted
    complete = True
    has_clauses: bool

    @property
    @abstractmethod
    def clauses(self) -> ClauseTable: ...

    @abstractmethod
    def rows(self, lexeme: str) -> Rows:
        """Return a verb's participants."""

    @abstractmethod
    def quote_clause(self, lexeme: str, arguments: Sequence[Argument]) -> Quotation:
        """Return an example of a verb with these participants."""

    def argument(self, rows: Rows, at: int) -> Argument:
        slot = rows.slot[at]
        return Argument(
            self.corpus.vocabulary[rows.noun[at]], self.clauses.slots[slot].role, self.clauses.markers[slot]
        )

    @abstractmethod
    def quote(self, phrases: Sequence[Phrase], relation: str) -> list[Quotation]:
        """Return an example of each pair of word ids."""

    def count(self, inquiry: Inquiry, relations: Sequence[str], *, loosely: bool = False) -> Counts:
        """Count the field's words with the questions' nouns. Uses in any but the first relation are indirect."""
        usage, words = Usage(self.corpus, relations), [lexeme.form for lexeme in field_words(inquiry)]
        nouns = [self.corpus.find(question.noun) if question.noun else None for question in inquiry.questions]
        heads = [usage.head(question.noun) for question in inquiry.questions]
        sample = Sample(self.name, usage.seen(words), usage.totals, usage.total, nouns, heads, usage, self.complete)
        counts = count(sample, words, inquiry.questions)
        for place, relation in enumerate(usage.relations):
            phrases: dict[tuple[int, int], Phrase] = {}
            for row, word in enumerate(words[: len(inquiry.lexemes)]):
                for lemma in usage.rows(word):
                    taken = usage.nouns_of(lemma, place)
                    for at, noun in enumerate(nouns):
                        if noun is not None and noun in taken and (row, at) not in counts.examples:
                            phrases.setdefault((row, at), (lemma, noun))
            for cell, example in zip(phrases, self.quote(list(phrases.values()), relation), strict=True):
                counts.examples[cell] = self.name, example.text, example.source
            counts.indirect.update(phrases if place else ())
        return counts


class ModelText(Text):
    def __init__(self, model: Model) -> None:
        self.corpus = self._model = model
        self.name = model.path.resolve().name if model.has_corpus else f"{model.language.code} starter model"
        # Starters of version 1 keep only a predicate's commonest nouns.
        self.complete = model.has_corpus or model.has_participants
        self.has_clauses = model.has_tags and model.has_participants

    @property
    def clauses(self) -> ClauseTable:
        return self._model.clauses

    def rows(self, lexeme: str) -> Rows:
        return Sketch(self._model, lexeme).rows

    def quote_clause(self, lexeme: str, arguments: Sequence[Argument]) -> Quotation:
        return next(iter(quote_clauses(self._model, lexeme, arguments)), Quotation("", ()))

    def quote(self, phrases: Sequence[Phrase], relation: str) -> list[Quotation]:
        return quote_phrases(self._model, phrases, relation)


class ParallelText(Text):
    """The side of a parallel corpus that ``direction`` leads to."""

    #: Its phrases were counted in another text, so it adds only what its original shows.
    repeats = False

    def __init__(self, parallel: "ParallelCorpus", direction: Direction) -> None:
        self.source, self.target = parallel.sides(direction)
        self.name, self.corpus = parallel.name, self.target
        self.has_clauses = self.target.has_tags

    @property
    def clauses(self) -> ClauseTable:
        return self.target.clauses

    def rows(self, lexeme: str) -> Rows:
        return self.target.rows(lexeme)

    def quote_clause(self, lexeme: str, arguments: Sequence[Argument]) -> Quotation:
        return Quotation(self.shortest(self.target.with_clause(lexeme, arguments)), ())

    def translating(self, context: Context, lexeme: str) -> NDArray:
        """Return the sentences that have a verb, and whose original has the context with all its participants."""
        if not (context.predicate and self.source.has_tags and context.language in ("", self.source.language.code)):
            return np.empty(0, int)
        having = np.hstack(list(map(self.target.with_word, lemmas_of(lexeme))))
        return np.intersect1d(self.source.with_clause(context.predicate, context.arguments), having)

    def quote(self, phrases: Sequence[Phrase], relation: str) -> list[Quotation]:
        side = self.target
        found = (side.with_phrase(side.words[a], side.words[b], [relation]) for a, b in phrases)
        return [Quotation(self.shortest(sentences), ()) for sentences in found]

    def count(self, inquiry: Inquiry, relations: Sequence[str], *, loosely: bool = False) -> Counts:
        """``loosely``, a sentence counts too if it has the word, and its original has the context's own phrase."""
        counts = super().count(inquiry, relations)
        phrases = counts.seen.copy()
        if loosely:
            self._add_translations(counts, inquiry, relations)
        if self.repeats:
            counts.seen -= phrases
            for own in (counts.chance, counts.kin, counts.kin_chance, counts.uses, counts.concepts):
                own[:] = 0
            counts.size = 0
        return counts

    def _add_translations(self, counts: Counts, inquiry: Inquiry, relations: Sequence[str]) -> None:
        relations = Usage(self.source, relations).relations
        having = [np.hstack(list(map(self.target.with_word, lexeme.lemmas))) for lexeme in inquiry.lexemes]
        for at, context in enumerate(question.context for question in inquiry.questions):
            if not (context.pair_name and context.language in ("", self.source.language.code)):
                continue
            own = (self.source.with_phrase(lemma, context.noun, relations) for lemma in lemmas_of(context.predicate))
            sentences = np.hstack(list(own))
            for row, with_word in enumerate(having):
                both = np.intersect1d(sentences, with_word)
                if len(both) > counts.seen[row, at] and (not counts.seen[row, at] or (row, at) in counts.indirect):
                    counts.seen[row, at] = len(both)
                    counts.indirect.add((row, at))
                    counts.examples.setdefault((row, at), (self.name, self.shortest(both), ""))

    def shortest(self, sentences: NDArray) -> str:
        return min((self.target.sentences[at] for at in sentences), key=len, default="")[:1000]
