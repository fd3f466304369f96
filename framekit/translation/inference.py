"""Judging a frame as a whole, where its single phrases are too rare to be seen."""

from collections.abc import Sequence

import numpy as np

from framekit.translation.evidence import Evidence
from framekit.translation.types import Translation

_LEAST_POOLED = 1.5
_LEAST_LIFT = 2.0
_RIVAL = 0.33


def judge_frames(
    translation: Translation, found: Sequence[Evidence], frames: Sequence[Sequence[int]]
) -> dict[tuple[int, int], tuple[bool, str]]:
    """Return an answer and its reason for the (predicate, context) cells whose frame allows one."""
    pooled = np.sum([own.pooled for own in found], axis=0)
    chance = np.sum([own.pooled_expected for own in found], axis=0)
    origins = {choice.word: choice.translates for choice in translation.choices if not choice.context}
    nouns = translation.nouns
    verdicts = {}
    for frame in frames:
        seen, expected = pooled[:, frame[0]], chance[:, frame[0]]
        lift = seen / (expected + 0.2)
        for row, predicate in enumerate(translation.predicates):
            reason = f"its frame and neighbours: {seen[row]:.1f} uses, against {expected[row]:.1f} by chance"
            covers = seen[row] >= _LEAST_POOLED and lift[row] >= max(_LEAST_LIFT, _RIVAL * lift.max())
            for at in frame:
                context = nouns[at].context
                related = not origins[predicate] or (context and context.predicate in origins[predicate])
                if covers and related:
                    verdicts[row, at] = True, reason
                elif not covers and expected[row] * lift.max() >= 3 and lift[row] < _RIVAL * lift.max():
                    verdicts[row, at] = False, reason
    return verdicts
