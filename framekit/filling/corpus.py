"""Corpora as a judge. The counts of a model and of parallel texts are added up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import TYPE_CHECKING

from framekit.core.evidence import Evidence
from framekit.core.judge import Inquiry
from framekit.core.language import language_name
from framekit.core.lexeme import Lexeme, lemmas_of
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError, did_you_mean
from framekit.filling.calibration import field_words
from framekit.filling.cells import as_in_thesis, estimated
from framekit.filling.counting import Counts, by_relation
from framekit.filling.situations import as_pairs, by_role
from framekit.filling.texts import ModelText, ParallelText, Text
from framekit.model.model import Model
from framekit.progress import log
from framekit.text import commonest
from framekit.translation.usage import check_language, relations_for

if TYPE_CHECKING:
    from framekit.translation.sources.parallel import ParallelCorpus


@dataclass(frozen=True)
class CorpusJudge:
    """Answers from how often a model's corpus and parallel texts have each word with each noun."""

    model: Model | None = None
    parallel: Sequence["ParallelCorpus"] = ()
    preset: str = "default"

    def judge(self, inquiry: Inquiry) -> Iterator[tuple[Lexeme, str, Evidence]]:
        check_language(self.model, inquiry.language)
        texts = self._texts(inquiry)
        _check_known(inquiry, texts)
        if self.preset == "thesis":
            asked = {question.context.relation for question in inquiry.questions}
            relations = relations_for(asked, "modifier" not in asked and _are_verbs(inquiry, texts))[:1]
            found = [text.count(inquiry, relations) for text in texts]
            if self.model and not self.model.has_corpus:
                found[0].chance *= found[0].seen > 0  # a starter's silence is no answer by this rule
            yield from as_in_thesis(inquiry, reduce(add, found))
            return
        counted = self.count(as_pairs(inquiry), texts)
        pairs = (cell for part, counts, verbs in counted for cell in estimated(part, counts, verbs=verbs))
        yield from by_role(inquiry, pairs, texts)

    def count(self, inquiry: Inquiry, texts: Sequence[Text] = ()) -> Iterator[tuple[Inquiry, Counts, bool]]:
        """Yield the questions of each relation, their counts, and whether the words are verbs."""
        texts = texts or self._texts(inquiry)
        for part, relations in by_relation(inquiry, verbs=_are_verbs(inquiry, texts)):
            counts = reduce(add, (text.count(part, relations, loosely=True) for text in texts))
            yield part, counts, relations[0] != "modifier"

    def _texts(self, inquiry: Inquiry) -> list[Text]:
        translations: list[ParallelText] = []
        origin = commonest(question.context.language for question in inquiry.questions)
        for corpus in self.parallel:
            leading = [direction for direction in corpus.directions() if direction[1] == inquiry.language]
            if not leading:
                name = language_name(inquiry.language) or "a named language"
                raise FramekitError(f"{corpus.name} has no text in {name}. See --lang.")
            text = ParallelText(corpus, max(leading, key=lambda direction: direction[0] == origin))
            twins = [other for other in translations if other.target.sentences == text.target.sentences]
            text.repeats = bool(twins or (self.model and self.model.holds(corpus.path_of(inquiry.language))))
            if text.repeats:
                log.warning(f"The text of {corpus.name} is given twice, and counts once.")
            if not any(other.source.sentences == text.source.sentences for other in twins):
                translations.append(text)
        return [*([ModelText(self.model)] if self.model else []), *translations]


def _are_verbs(inquiry: Inquiry, texts: Sequence[Text]) -> bool:
    lemmas = [lemma for word in field_words(inquiry) for lemma in word.lemmas]
    tags = [text.corpus.tags[row] for text in texts for row in map(text.corpus.find, lemmas) if row is not None]
    return tags.count(Tag.VERB) > tags.count(Tag.ADJ)


def _check_known(inquiry: Inquiry, texts: Sequence[Text]) -> None:
    def lacking(word: str) -> bool:
        return all(text.corpus.find(lemma) is None for text in texts for lemma in lemmas_of(word))

    missing = [lexeme.form for lexeme in inquiry.lexemes if lacking(lexeme.form)]
    nouns = [question.noun for question in inquiry.questions if question.noun]
    if nouns and len(missing) == len(inquiry.lexemes) and all(map(lacking, nouns)):
        raise FramekitError(
            f"The corpus has none of the questionnaire's words, such as {missing[0]!r}. If they are of another "
            "language, run framekit translate first."
        )
    corpus = texts[0].corpus
    hints = corpus.memory.recall("near", missing, lambda new: [did_you_mean(word, corpus.words) for word in new])
    for word, near in zip(missing, hints, strict=True):
        log.warning(f"The corpus has no {word!r}, so it cannot answer for it.{near}")
    if unasked := len(inquiry.questions) - len(nouns):
        log.warning(
            f"The corpus cannot answer for {unasked} of the contexts, for want of a noun in its "
            "language. Give them a predicate and a noun and translate them, or ask a speaker."
        )
