"""What a filled table shows: its concept lattice, implications and systems, and how it agrees with a corpus."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
