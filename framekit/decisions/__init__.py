"""A person's decisions about a study: where they are kept, how they are made, and what follows from them."""

from framekit.decisions.actions import Actions
from framekit.decisions.current import Current, Results, current
from framekit.decisions.log import Change, Decision, DecisionLog, Decisions

__all__ = ["Actions", "Change", "Current", "Decision", "DecisionLog", "Decisions", "Results", "current"]
