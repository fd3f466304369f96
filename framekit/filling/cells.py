"""Counts and estimates as evidence that a linguist can read."""

from collections.abc import Iterator
from math import isnan, log2, sqrt
from typing import Any

from framekit.core.evidence import Evidence
from framekit.core.judge import Inquiry, Question
from framekit.core.lexeme import Lexeme
from framekit.filling.calibration import Signs, signs_of
from framekit.filling.counting import Counts
from framekit.filling.wording import narrower

Cell = tuple[int, int]
#: What will become an :class:`Evidence`, which is slow to make anew at each change.
Fields = dict[str, Any]
#: A pair that should occur this often is missed by one corpus in twenty: e⁻³ = 0.05.
_TELLING_ABSENCE = 3.0
#: A probability this near to a half leans neither way.
_UNDECIDED = 0.1
_Z = 1.959964


def estimated(inquiry: Inquiry, counts: Counts, *, verbs: bool) -> Iterator[tuple[Lexeme, str, Evidence]]:
    """Yield each cell's evidence by the calibrated model."""
    signs = signs_of(inquiry, counts, verbs=verbs)
    probability = signs.probability()
    answers, wholes = signs.answers(probability), counts.seen.sum(axis=0).tolist()
    for at, lexeme, question, narrow in _cells(inquiry):
        cell = _counted(counts, at, lexeme, question)
        if "count" in cell:
            cell |= _weighed(counts, signs, at, wholes[at[1]], probability.item(at), answers.item(at))
        yield lexeme, question.context.id, _evidence(cell, narrow)


def as_in_thesis(inquiry: Inquiry, counts: Counts) -> Iterator[tuple[Lexeme, str, Evidence]]:
    """Yield each cell's evidence by the rule of Ryzhova (2018, chapter 4)."""
    for at, lexeme, question, narrow in _cells(inquiry):
        cell, chance = _counted(counts, at, lexeme, question), counts.chance[at]
        if counts.seen[at] > chance:
            cell["answer"] = True
        elif cell.get("count"):
            cell.update(answer=False, comment="no more often than by chance")
        elif chance >= _TELLING_ABSENCE:
            cell.update(answer=False, comment=f"not seen, though chance would give it {chance:.1f} times")
        yield lexeme, question.context.id, _evidence(cell, narrow)


def share_interval(part: float, whole: float) -> tuple[float, float]:
    """Return Wilson's 95% interval of a share (Brown, Cai & DasGupta 2001).

    >>> [round(end, 2) for end in share_interval(8, 10)]
    [0.49, 0.94]
    """
    middle, reach = part + _Z**2 / 2, _Z * sqrt(part * (whole - part) / whole + _Z**2 / 4)
    return max(middle - reach, 0) / (whole + _Z**2), (middle + reach) / (whole + _Z**2)


def _cells(inquiry: Inquiry) -> Iterator[tuple[Cell, Lexeme, Question, bool]]:
    narrow = narrower([question.context for question in inquiry.questions], inquiry.language)
    for row, lexeme in enumerate(inquiry.lexemes):
        for at, question in enumerate(inquiry.questions):
            yield (row, at), lexeme, question, narrow[at]


def _counted(counts: Counts, at: Cell, lexeme: Lexeme, question: Question) -> Fields:
    source, example, work = counts.examples.get(at) or ("; ".join(counts.names), "", "")
    cell: Fields = {"answer": None, "basis": "attested", "source": source, "comment": ""}
    if not (noun := question.noun):
        why = "its noun is not translated" if question.context.noun else "it has only wording, and no noun to look for"
        why = "pairs are counted for subjects and objects only" if question.context.relation == "oblique" else why
        return cell | {"comment": f"a corpus cannot answer: {why}"}
    seen, chance = counts.seen.item(at), counts.chance.item(at)
    score = round(log2(seen / chance), 3) if seen and chance else None
    cell.update(count=int(seen), score=score, translation=noun, phrase=f"{lexeme.form}_{noun}")
    return cell | {"example": example, "work": work}


def _weighed(counts: Counts, signs: Signs, at: Cell, whole: float, probability: float, answer: float) -> Fields:
    is_seen = counts.seen.item(at) >= 1
    if not (is_seen or counts.uses[at[0]]):
        return {"comment": "the word was not found with any noun"}
    if not (is_seen or counts.known[at[1]] or counts.kin[at]):
        return {"comment": "the noun was not found"}
    reasons, verdict = _reasons(counts, at, whole), dict[str, Any]()
    if signs.plain[at]:
        basis = "inferred" if at in counts.indirect else "attested"
        return {"answer": True, "basis": basis, "comment": "; ".join(reasons)}
    if not isnan(answer):
        basis = "attested" if answer and is_seen and at not in counts.indirect else "estimated"
        verdict = {"answer": bool(answer), "basis": basis}
    else:
        if is_seen and not signs.own[at]:
            reasons.insert(0, "may mean something else: the context has another predicate")
        # A phrase that occurs is not guessed to be impossible.
        if probability >= 0.5 + _UNDECIDED or (probability <= 0.5 - _UNDECIDED and not is_seen):
            verdict = {"answer": probability > 0.5, "basis": "guessed"}
    return verdict | {"comment": "; ".join([*reasons, f"probability {min(max(probability, 0.01), 0.99):.2f}"])}


def _reasons(counts: Counts, at: Cell, whole: float) -> list[str]:
    seen = counts.seen.item(at)
    reasons = ["predicative or translated uses only"] if at in counts.indirect else []
    if whole and len(counts.seen) > 1:
        low, high = share_interval(seen, whole)
        reasons.append(f"share of the noun {seen:,.0f} of {whole:,.0f} ({seen / whole:.0%}, {low:.0%} to {high:.0%})")
    elif not seen:
        reasons.append("not seen")
    if seen and seen <= counts.chance[at]:
        reasons.append("no more often than by chance")
    if not seen:
        reasons.append(f"with like nouns {counts.kin[at]:.1f} uses, against {counts.kin_chance[at]:.1f} by chance")
    return reasons


def _evidence(cell: Fields, narrow: bool) -> Evidence:
    if narrow and cell["answer"] is not None:
        doubt = "the context says more than this pair"
        cell.update(basis="guessed", comment="; ".join(filter(None, [doubt, cell["comment"]])))
    return Evidence(**cell)
