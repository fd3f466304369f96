"""A whole study from one file: questionnaire, translation, filling, lattice, map, statistics and report."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
