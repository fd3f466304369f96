"""How strongly frames are colexified, which decides between maps of one size."""

import numpy as np

_IMPLIED = 0.2  # the bonus for a pair of which one frame never comes without the other
# Beside closeness, the weights of an edge's share and of a standard deviation of likeness, chosen on planted maps.
_CONSENSUS, _LIKENESS = 0.1, 0.02
_LAST_RESORT = 1e-3  # the weight of whatever decides between equally close pairs


def jaccard(answers: np.ndarray) -> np.ndarray:
    """Return, for pairs of frames, the lexemes known to have both over those known to have either."""
    yes = (answers == 1).astype(float)
    both, each = yes.T @ yes, yes.sum(axis=0)
    return both / np.maximum(each[:, None] + each - both, 1)


def closeness(answers: np.ndarray) -> np.ndarray:
    """Return, from 0 to 1, the Jaccard index, plus the cosine of two frames' rows of it, plus a bonus for implying."""
    direct = jaccard(answers)
    profiles = direct / np.maximum(np.linalg.norm(direct, axis=1, keepdims=True), 1)
    yes = (answers == 1).astype(float)
    implies = (yes.T @ (1 - yes) == 0) & (direct > 0)
    # Rounding keeps equal pairs equal, in whatever order the machine sums.
    return ((direct + profiles @ profiles.T + _IMPLIED * (implies | implies.T)) / (2 + _IMPLIED)).round(9)


def with_last_resort(strength: np.ndarray, preference: np.ndarray) -> np.ndarray:
    return (strength + _LAST_RESORT * preference) / (1 + _LAST_RESORT)


def preference(close: np.ndarray, shares: np.ndarray | None, likeness: np.ndarray) -> np.ndarray:
    """Weigh each pair of frames as an edge of the map that is shown."""
    known = likeness[np.isfinite(likeness)]
    alike = np.nan_to_num(likeness - known.mean()) / known.std() if (known != known[:1]).any() else 0
    return np.round(close + _CONSENSUS * (0 if shares is None else shares) + _LIKENESS * alike, 9)
