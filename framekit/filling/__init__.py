"""Filling a questionnaire's cells from judges: corpora, count lists and whatever else can answer."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
