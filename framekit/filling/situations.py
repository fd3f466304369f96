"""Cells for a verb with several participants, or with an oblique. The corpus is asked about them all together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from framekit.core.context import Argument
from framekit.core.evidence import Evidence
from framekit.core.judge import Inquiry, Question
from framekit.core.lexeme import Lexeme, lemmas_of
from framekit.filling.clauses import ClauseCounter, Found
from framekit.filling.texts import Text
from framekit.filling.wording import says_more
from framekit.lexicon.markers import read_markers
from framekit.progress import log
from framekit.text import counted
from framekit.translation.marking import OBLIQUE, Marking

Said = tuple[Lexeme, str, Evidence]
#: One clause may be a slip of the parser, so any sign short of the whole situation is needed this often.
_ENOUGH = 2
_NOTHING = Found()


def is_situation(question: Question) -> bool:
    """Whether all its participants are in the corpus's language, and are more than a subject or an object."""
    return question.context.has_roles and len(question.arguments) >= len(question.context.arguments)


def as_pairs(inquiry: Inquiry) -> Inquiry:
    """Return the inquiry with each situation cut down to its object, or else its subject."""
    return replace(inquiry, questions=tuple(_pair(one) if is_situation(one) else one for one in inquiry.questions))


def by_role(inquiry: Inquiry, pairs: Iterable[Said], texts: Sequence[Text]) -> Iterator[Said]:
    """Answer for the situations. ``pairs`` are the cells of :func:`as_pairs`, and the others pass unchanged."""
    questions = {question.context.id: question for question in inquiry.questions if is_situation(question)}
    counters = [ClauseCounter(text) for text in texts if questions and text.has_clauses]
    if questions and not counters:
        log.warning(
            "The corpus has no participants, so situations with several are only guessed. "
            "A model that an earlier framekit made needs a rebuild."
        )
    markers, situations, doubts = read_markers(), [], {}
    for name, (context, arguments) in questions.items():
        marking = Marking(markers, context.language or inquiry.language, inquiry.language)
        originals = [*context.arguments, *arguments[len(context.arguments) :]]
        situations.append((context, accepted := list(map(marking.accepted, originals, arguments))))
        unmarked = any(way.role == OBLIQUE and not way.marker for ways in accepted for way in ways)
        # The first doubt makes an answer a guess, so only that one is told.
        narrow = "the context says more than its participants" * says_more(context, inquiry.language)
        doubts[name] = "any preposition or case was counted" if unmarked else narrow
    verbs, found = [lexeme.form for lexeme in inquiry.lexemes], dict[tuple[str, str], Found]()
    for counter in counters:
        for name, counts in zip(questions, counter.count(verbs, situations), strict=True):
            for verb, own in zip(verbs, counts, strict=True):
                found[verb, name] = found[verb, name] + own if (verb, name) in found else own
    origins = {one: {lemma for word in own for lemma in lemmas_of(word)} for one, own in inquiry.origins.items()}
    for lexeme, name, pair in pairs:
        if not (question := questions.get(name)):
            yield lexeme, name, pair
            continue
        own, words = found.get((lexeme.form, name), _NOTHING), [one.label for one in question.arguments]
        is_own = not origins.get(lexeme) or not origins[lexeme].isdisjoint(lemmas_of(question.context.predicate))
        answer, basis, comment = _verdict(own, pair, words, is_own=is_own)
        if answer is not None and basis != "guessed" and doubts[name]:
            basis, comment = "guessed", f"{doubts[name]}; {comment}"
        told = ", ".join(words), "_".join([lexeme.form, *words]), own.example, comment, own.source or pair.source
        yield lexeme, name, Evidence(answer, basis, own.whole, None, *told, work=own.work)


def _pair(question: Question) -> Question:
    context, arguments = question
    roles = [OBLIQUE if one.marker else one.role for one in arguments[: len(context.arguments)]]
    at = next((roles.index(role) for role in ("object", *roles) if role in roles and role != OBLIQUE), None)
    if at is None:
        return Question(replace(context, arguments=(Argument(context.noun, OBLIQUE),), text=""))
    original = Argument(context.arguments[at].lemma, roles[at])
    return Question(replace(context, arguments=(original,), text=""), (arguments[at],))


def _verdict(found: Found, pair: Evidence, words: Sequence[str], *, is_own: bool) -> tuple[bool | None, str, str]:
    """Return an answer, its basis and a comment. Back off from the whole clause to a like one, and then to guesses."""
    if found.whole and (words[1:] or (is_own and found.whole >= _ENOUGH)):
        return True, "attested", "seen with all the participants"
    if found.translated >= _ENOUGH:
        return True, "inferred", f"translates it in {counted(found.translated, 'sentence')}"
    like = f"with like participants in {found.like} {'clause' if found.like == 1 else 'clauses'}: {found.kin}"
    if found.like >= _ENOUGH and words[1:]:
        return True, "inferred", like
    if found.whole and not is_own:
        # One may turn round in an armchair, or fall into it. A lone participant does not tell which.
        return True, "guessed", "may mean something else: the context has another verb"
    if found.whole or found.like or found.translated:
        return True, "guessed", "seen only once" if found.whole or not found.like else like
    apart = ", ".join([f"{word} {times}" for word, times in zip(words, found.apart, strict=False)])
    unseen = f"not seen whole; seen apart: {apart}" if apart else "not seen whole"
    if found.apart and all(found.apart):
        return True, "guessed", unseen
    leaning = pair.guess if pair.answer is None else pair.answer
    if leaning is None:
        return None, "attested", unseen
    # A word that does not take the subject or object does not take it with more participants. A yes shows less.
    basis = "estimated" if pair.answer is False else "guessed"
    return leaning, basis, f"{unseen}; for {pair.phrase} alone: {pair.comment}"
