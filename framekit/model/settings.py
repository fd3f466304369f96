"""The choices that a model is built with."""

from dataclasses import dataclass

import numpy as np

from framekit.errors import FramekitError
from framekit.space.weighting import Weighting

_RANGES = {
    "window": (1, 100),
    "columns": (1, 1_000_000),
    "min_count": (0, 10**9),
    "dimensions": (0, 5000),
    "power": (0, 2),
    "seed": (0, 2**32),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How a corpus is counted, weighted and reduced."""

    #: Words on each side that count as context.
    window: int = 5
    #: Whether function words and punctuation take up places in the window. They are never counted.
    all_tokens: bool = False
    #: How many of the most frequent content lemmas serve as contexts.
    columns: int = 10_000
    #: A rarer lemma gets no vector; 0 scales this to the corpus.
    min_count: int = 0
    weighting: str = "ppmi"
    smoothing: float = 1.0
    shift: float = 1.0
    #: 0 is no reduction.
    dimensions: int = 300
    #: The vectors are UΣ to this power.
    power: float = 0.5
    seed: int = 0

    def __post_init__(self) -> None:
        Weighting(self.weighting, np.empty(0), self.smoothing, self.shift)
        for name, (least, most) in _RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise FramekitError(f"{name} must be between {least} and {most:,}, not {getattr(self, name)}.")

    def least_count(self, content_words: int) -> int:
        """Return ``min_count``, or by default: 1 for a sample, 5 from a million content words, more from 120M."""
        return self.min_count or max(1, min(5, content_words // 200_000), content_words // 20_000_000)
