"""Judging a frame as a whole, where its single phrases are too rare to be seen."""

from collections.abc import Sequence

import numpy as np
from scipy.special import gammainc

from framekit.core.judge import Inquiry, Question
from framekit.filling.counting import Counts

#: A pair that should occur this often is missed by one corpus in twenty: e⁻³ = 0.05.
TELLING_ABSENCE = 3.0
_LEAST_POOLED = 1.5
_LEAST_LIFT = 2.0
#: A predicate with less than this share of the best one's lift has lost the frame to it.
_RIVAL = 1 / 3
#: A predicate that is attested with this share of a frame's nouns, and with two at least, covers it.
_ATTESTED_SHARE = 1 / 3
# Keeps one use of a very rare word from outranking every other.
_SMOOTHING = 0.2


def judge_frames(
    inquiry: Inquiry, found: Sequence[Counts], frames: Sequence[Sequence[int]]
) -> dict[tuple[int, int], tuple[bool, str]]:
    """Return an answer and its reason for the (predicate, context) cells whose frame allows one."""
    seen, expected, pooled, chance = np.sum([(e.seen, e.expected, e.pooled, e.pooled_expected) for e in found], axis=0)
    lifts = pooled / (chance + _SMOOTHING)
    nouns, origins = inquiry.questions, inquiry.origins
    verdicts: dict[tuple[int, int], tuple[bool, str]] = {}
    for frame in frames:
        best, size = lifts[:, frame[0]].max(), len({nouns[at].noun for at in frame})
        for row, predicate in enumerate(inquiry.lexemes):
            uses, by_chance, lift = (values[row, frame[0]] for values in (pooled, chance, lifts))
            attested = len({nouns[at].noun for at in frame if seen[row, at] > expected[row, at]})
            reason = (
                f"attested with {attested} of its frame's {size} nouns; with them and their neighbours "
                f"{uses:.1f} uses, against {by_chance:.1f} by chance"
            )
            # The Poisson tail: presence must be as telling as absence, or one stray phrase would carry its frame.
            telling = uses >= _LEAST_POOLED and gammainc(uses, by_chance) < np.exp(-TELLING_ABSENCE)
            if attested >= max(2, _ATTESTED_SHARE * size) or (telling and lift >= max(_LEAST_LIFT, _RIVAL * best)):
                # Where the source language itself uses another word, the frame's answer may not carry over.
                related = (at for at in frame if nouns[at].noun and is_related(nouns[at], origins.get(predicate, ())))
                verdicts |= {(row, at): (True, reason) for at in related}
            elif attested < 2 and lift < min(_LEAST_LIFT, _RIVAL * best) and by_chance * best >= TELLING_ABSENCE:
                verdicts |= {(row, at): (False, reason) for at in frame if nouns[at].noun}
    return verdicts


def is_related(noun: Question, origins: Sequence[str]) -> bool:
    """Tell whether a predicate that translates ``origins`` may stand for the context's own predicate."""
    own = noun.context.predicate
    return not (own and origins) or own in origins
