"""Typological tables, and the sheets that they are kept in."""

import lazy_loader

# The names are listed in __init__.pyi and load on first use, so that `framekit.table.sheets` stays light.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
