"""What a source of knowledge says about how alike contexts are."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from framekit.core.context import Context


class View(NamedTuple):
    """A row of features for each context. Two contexts are as alike as the cosine of their rows.

    A row of zeros says nothing, and that context is compared by the other views alone.
    """

    rows: NDArray[np.floating]
    weight: float = 1.0
    #: Whether the rows were estimated. Such rows are centred, and a resampling weights their columns at random.
    estimated: bool = True

    @classmethod
    def of_groups(cls, groups: Sequence[Hashable | None], weight: float = 1.0) -> Self:
        """Return the view in which contexts are alike if they are in one group. ``None`` is "not known".

        >>> View.of_groups(["edge", "point", "edge", None]).rows.tolist()
        [[1.0, 0.0], [0.0, 1.0], [1.0, 0.0], [0.0, 0.0]]
        """
        columns = {group: at for at, group in enumerate(dict.fromkeys(one for one in groups if one is not None))}
        rows = np.zeros((len(groups), len(columns) + 1), np.float32)
        rows[np.arange(len(groups)), [columns.get(group, -1) for group in groups]] = 1
        return cls(rows[:, :-1], weight, estimated=False)


class Describer(Protocol):
    """Says how alike contexts are: by counts, imported vectors, the noun lexicon, a chat model or answers so far."""

    def describe(self, contexts: Sequence[Context]) -> list[View]:
        """Return any number of views, each with a row for each of ``contexts``."""
