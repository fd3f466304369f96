"""Cross-lingual semantic affinity (Rabinovich, Xu and Stevenson 2020), and its use for frames."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
