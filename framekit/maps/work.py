"""Effort that is counted, not timed, so that a search stops at the same place on every machine."""

import math


class OutOfWorkError(Exception):
    """The budget ran out before the question was settled."""


class Work:
    """A budget of steps, of which a desktop computer takes two or three million a second."""

    def __init__(self, left: float = math.inf) -> None:
        self.left = left

    def spend(self, steps: float) -> bool:
        """Count some steps, and tell whether the budget covers them."""
        self.left -= steps
        return self.left > 0
