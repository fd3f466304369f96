"""How alike a table's frames are by their phrases' vectors, which helps to choose among equally small maps."""

from collections.abc import Iterable
from contextlib import suppress

import numpy as np

from framekit.core.context import Context
from framekit.core.table import Table
from framekit.correlation.similarity import Cosines
from framekit.errors import FramekitError
from framekit.model.words import WordSource


def frame_likeness(table: Table, *sources: WordSource, by_frame: bool = True) -> dict[tuple[str, str], float]:
    """Return, for pairs of frames, the mean cosine of their contexts' phrases in some models or vectors.

    Frames with no phrase that a source knows are left out, so the result may be empty.
    """
    found = []
    for source in sources:
        with suppress(FramekitError):  # too few of the contexts are phrases of this language
            found.append(context_cosines(table.contexts, source))
    return mean_cosines(table, found, by_frame=by_frame)


def context_cosines(contexts: Iterable[Context], source: WordSource, preset: str = "default") -> Cosines:
    """This is the slow part. It depends on no answer, and on no context's frame or place."""
    from framekit.correlation.experiment import Experiment

    table = Table(tuple(sorted(contexts, key=lambda one: one.id)), {})
    experiment = Experiment(table, source, preset=preset, unknown="zero")
    return experiment.cosines(experiment.space())


def mean_cosines(table: Table, found: Iterable[Cosines], *, by_frame: bool = True) -> dict[tuple[str, str], float]:
    """Only the contexts that some word covers count."""
    covered = zip(table.contexts, (table.answers() == 1).any(axis=0), strict=True)
    homes = {one.id: (by_frame and one.frame) or one.id for one, is_covered in covered if is_covered}
    frames = sorted(set(homes.values()))
    sums, pairs = np.zeros((2, len(frames), len(frames)))
    for ids, cosines, _ in found:
        within = 1.0 * (np.array(frames, object)[:, None] == np.array(list(map(homes.get, ids)), object))
        sums += within @ cosines @ within.T
        pairs += np.outer(within.sum(axis=1), within.sum(axis=1))
    ones, others = np.nonzero(np.triu(pairs, 1))
    means = (sums[ones, others] / pairs[ones, others]).round(3).tolist()
    return {(frames[one], frames[other]): mean for one, other, mean in zip(ones, others, means, strict=True)}
