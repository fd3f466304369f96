"""Corpora as a judge. The counts of a model and of parallel texts are added up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from framekit.core.evidence import Evidence
from framekit.core.judge import Inquiry, Question
from framekit.core.language import language_name
from framekit.core.lexeme import Lexeme
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError, did_you_mean
from framekit.filling.counting import Counts, add_translations, count
from framekit.filling.inference import TELLING_ABSENCE, is_related, judge_frames
from framekit.filling.wording import narrower
from framekit.model.model import Model
from framekit.progress import log
from framekit.text import commonest
from framekit.translation.sources.bitext import Side
from framekit.translation.sources.parallel import ParallelCorpus
from framekit.translation.usage import check_language, relations_for


@dataclass(frozen=True)
class CorpusJudge:
    """Answers from how often a model's corpus and parallel texts have each word with each noun."""

    model: Model | None = None
    parallel: Sequence[ParallelCorpus] = ()
    preset: str = "default"

    def judge(self, inquiry: Inquiry) -> Iterator[tuple[Lexeme, str, Evidence]]:
        check_language(self.model, inquiry.language)
        thesis, questions = self.preset == "thesis", inquiry.questions
        grouped = defaultdict(list)
        for at, question in enumerate(questions):
            grouped[question.context.frame or question.context.id].append(at)
        frames = list(grouped.values())
        found = self._gather(inquiry, frames)
        verdicts = {} if thesis else judge_frames(inquiry, found, frames)
        narrow = narrower([question.context for question in questions], inquiry.language)
        for row, lexeme in enumerate(inquiry.lexemes):
            for at, question in enumerate(questions):
                cell = _cell(found, (row, at), verdicts.get((row, at)), thesis=thesis)
                if question.noun:
                    cell = replace(cell, phrase=f"{lexeme.form}_{question.noun}")
                if cell.answer is None and cell.guess is None and not question.noun:
                    cell = replace(cell, comment=_why_unasked(question))
                elif cell.answer is not None and narrow[at]:
                    cell = replace(cell, basis="guessed", comment="the context says more than this pair")
                elif cell.answer and not thesis and not is_related(question, inquiry.origins.get(lexeme, ())):
                    doubt = "may mean something else: the source phrase has another predicate"
                    cell = replace(cell, basis="guessed", comment=doubt)
                yield lexeme, question.context.id, cell

    def _gather(self, inquiry: Inquiry, frames: list[list[int]]) -> list[Counts]:
        model, language, thesis = self.model, inquiry.language, self.preset == "thesis"
        predicates, questions = [lexeme.form for lexeme in inquiry.lexemes], inquiry.questions
        origin = commonest(question.context.language for question in questions)
        corpora: list[tuple[str, Model | Side, Side | None]] = []
        if model:
            name = model.path.resolve().name if model.has_corpus else f"{language} starter model"
            corpora.append((name, model, None))
        for corpus in self.parallel:
            leading = [direction for direction in corpus.directions() if direction[1] == language]
            if not leading:
                raise FramekitError(
                    f"{corpus.name} has no text in {language_name(language) or 'a named language'}. See --lang."
                )
            source, target = corpus.sides(max(leading, key=lambda direction: direction[0] == origin))
            corpora.append((corpus.name, target, source))
        texts = [corpus for _, corpus, _ in corpora]
        _check_known(predicates, [question.noun for question in questions], texts)
        tags = [text.tags[row] for text in texts for row in map(text.find, predicates) if row is not None]
        asked = {question.context.relation for question in questions}
        verbs = "modifier" not in asked and tags.count(Tag.VERB) > tags.count(Tag.ADJ)
        relations = relations_for(asked, verbs)[: 1 if thesis else None]
        found = []
        for name, text, original in corpora:
            found.append(count(name, text, relations, predicates, questions, frames))
            if isinstance(text, Side) and original and not thesis:
                add_translations(found[-1], original, text, relations, predicates, questions, frames)
        return found


def _why_unasked(question: Question) -> str:
    if question.context.noun:
        return "its noun is not translated, so a corpus cannot be asked"
    return "it has only wording, and a corpus needs a noun to look for"


def _check_known(predicates: Sequence[str], nouns: Sequence[str], corpora: Sequence[Model | Side]) -> None:
    def lacking(word: str) -> bool:
        return all(corpus.find(word) is None for corpus in corpora)

    missing, given = list(filter(lacking, predicates)), list(filter(None, nouns))
    if given and len(missing) == len(predicates) and all(map(lacking, given)):
        raise FramekitError(
            f"The corpus has none of the questionnaire's words, such as {missing[0]!r}. If they are of another "
            "language, run framekit translate first."
        )
    for word in missing:
        log.warning(f"The corpus has no {word!r}, so it cannot answer for it.{did_you_mean(word, corpora[0].words)}")
    if unasked := len(nouns) - len(given):
        log.warning(
            f"The corpus cannot answer for {unasked} of {len(nouns)} contexts, which have no noun in its language. "
            "Give them a predicate and a noun and translate them, or ask a speaker."
        )


def _cell(found: Sequence[Counts], at: tuple[int, int], verdict: tuple[bool, str] | None, *, thesis: bool) -> Evidence:
    seen, expected = sum(own.seen[at] for own in found), sum(own.expected[at] for own in found)
    further = sum(own.further[at] for own in found)
    showing = [own for own in found if at in own.examples]
    cell = Evidence(
        None,
        "attested",
        int(seen),
        round(float(np.log2(seen / expected)), 3) if seen else None,
        example=showing[0].examples[at] if showing else "",
        source="; ".join(own.name for own in showing or found),
    )
    if seen > expected:
        return replace(cell, answer=True)
    if seen and thesis:
        return replace(cell, answer=False, comment="no more often than by chance")
    # These signs are less sure than a phrase, so a single one does not stand against its frame.
    if not seen and further > max(expected, bool(verdict and not verdict[0])):
        return replace(cell, answer=True, basis="inferred", comment=f"predicative or translated uses: {further:.0f}")
    if not seen and not further and expected >= TELLING_ABSENCE:
        return replace(cell, answer=False, comment=f"not seen, though chance would give it {expected:.1f} times")
    if verdict and (verdict[0] or not showing):
        return replace(cell, answer=verdict[0], basis="inferred", comment=verdict[1])
    return replace(cell, comment="no more often than by chance" if showing else "")
