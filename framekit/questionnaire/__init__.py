"""Questionnaires: drafting them from a model, their files, and scoring them against a gold."""

import lazy_loader

from framekit.questionnaire.types import pair_item as Context

__getattr__, __dir__, _lazy = lazy_loader.attach_stub(__name__, __file__)
__all__ = ["Context", *_lazy]
