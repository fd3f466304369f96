"""Contexts, frames, lexemes and their answers; the one reader and writer of people's tables."""

import lazy_loader

# The names are listed in __init__.pyi and load on first use, so that `framekit.table.sheets` stays light.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
