"""From a translated questionnaire and corpora to a table of answers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from framekit.core.evidence import Evidence
from framekit.core.language import language_code, language_name
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError, check_choice, did_you_mean
from framekit.model.model import Model
from framekit.progress import log
from framekit.questionnaire import Questionnaire
from framekit.translation.evidence import Counts, add_translations, count
from framekit.translation.inference import TELLING_ABSENCE, is_related, judge_frames
from framekit.translation.sources.bitext import Side
from framekit.translation.sources.parallel import ParallelCorpus
from framekit.translation.types import Translation
from framekit.translation.usage import check_language, relations_for


def fill(
    translation: Translation | Questionnaire,
    model: Model | None = None,
    *,
    parallel: Sequence[ParallelCorpus] = (),
    language: str | None = None,
    preset: str = "default",
) -> Table:
    """Answer, for each predicate and context, whether they combine in a model's corpus or in parallel corpora.

    A questionnaire that is not translated is filled in its own language, which ``language`` names if nothing else does.
    Contexts keep their source names, so that the tables of several languages merge.
    """
    check_choice("preset", preset, ("default", "thesis"))
    if isinstance(translation, Questionnaire):
        translation = Translation.identity(translation)
    code = translation.language or language_code(language or "") or (model and model.language.code) or ""
    if language and language_code(language) != code:
        raise FramekitError(f"The questionnaire is in {language_name(code)}, not in {language_name(language)}.")
    check_language(model, code)
    predicates, nouns = translation.predicates, translation.nouns
    if not (predicates and nouns):
        raise FramekitError("There is nothing to fill. Under use, write yes for a predicate and for a noun.")
    contexts = [choice.context.context for choice in nouns if choice.context]
    grouped = defaultdict(list)
    for at, context in enumerate(contexts):
        grouped[context.frame or context.id].append(at)
    frames = list(grouped.values())
    found = _gather(model, parallel, code, translation, frames, thesis=preset == "thesis")
    verdicts = {} if preset == "thesis" else judge_frames(translation, found, frames)
    cells, origins = [], translation.origins
    for row, predicate in enumerate(predicates):
        for at, choice in enumerate(nouns):
            cell = _cell(found, (row, at), verdicts.get((row, at)), thesis=preset == "thesis")
            if cell.answer and preset != "thesis" and not is_related(choice, origins[predicate]):
                cell = replace(
                    cell, basis="guessed", comment="may mean something else: the source phrase has another predicate"
                )
            cell = replace(cell, translation=choice.word, phrase=f"{predicate}_{choice.word}" if choice.word else "")
            cells.append((Lexeme(language_name(code) if code else "", predicate), contexts[at].id, cell))
    return Table.from_cells(contexts, cells)


def _gather(
    model: Model | None,
    parallel: Sequence[ParallelCorpus],
    language: str,
    translation: Translation,
    frames: list[list[int]],
    *,
    thesis: bool,
) -> list[Counts]:
    predicates, nouns, origin = translation.predicates, translation.nouns, translation.source_language
    corpora: list[tuple[str, Model | Side, Side | None]] = []
    if model:
        corpora.append((model.path.resolve().name if model.has_corpus else f"{language} starter model", model, None))
    for corpus in parallel:
        leading = [direction for direction in corpus.directions() if direction[1] == language]
        if not leading:
            raise FramekitError(
                f"{corpus.name} has no text in {language_name(language) or 'a named language'}. See --lang."
            )
        source, target = corpus.sides(max(leading, key=lambda direction: direction[0] == origin))
        corpora.append((corpus.name, target, source))
    if not corpora:
        raise FramekitError("Give a corpus to fill from: --model, --lang for a starter model, or a parallel corpus.")
    _check_known(translation, [corpus for _, corpus, _ in corpora])
    tags = [corpus.tags[row] for _, corpus, _ in corpora for row in map(corpus.find, predicates) if row is not None]
    asked = {choice.context.relation for choice in nouns if choice.context}
    verbs = "modifier" not in asked and tags.count(Tag.VERB) > tags.count(Tag.ADJ)
    relations = relations_for(asked, verbs)[: 1 if thesis else None]
    found = []
    for name, text, original in corpora:
        found.append(count(name, text, relations, predicates, nouns, frames))
        if isinstance(text, Side) and original and not thesis:
            add_translations(found[-1], original, text, relations, predicates, nouns, frames)
    return found


def _check_known(translation: Translation, corpora: Sequence[Model | Side]) -> None:
    def lacking(word: str) -> bool:
        return not word or all(corpus.find(word) is None for corpus in corpora)

    missing = list(filter(lacking, translation.predicates))
    if len(missing) == len(translation.predicates) and all(lacking(choice.word) for choice in translation.nouns):
        raise FramekitError(
            f"The corpus has none of the questionnaire's words, such as {missing[0]!r}. If they are of another "
            "language, run framekit translate first."
        )
    for word in missing:
        log.warning(f"The corpus has no {word!r}, so its answers are unknown.{did_you_mean(word, corpora[0].words)}")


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
