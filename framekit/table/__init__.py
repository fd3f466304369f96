"""Typological tables in people's sheets and in the interchange formats."""

import lazy_loader

from framekit.core.context import Context
from framekit.core.evidence import Evidence as Cell
from framekit.core.lexeme import Lexeme
from framekit.core.merge import merge_tables
from framekit.core.table import Table

# The readers and writers are listed in __init__.pyi and load on first use, so that `framekit.table.sheets` stays light.
__getattr__, __dir__, _lazy = lazy_loader.attach_stub(__name__, __file__)
__all__ = ["Cell", "Context", "Lexeme", "Table", "merge_tables", *_lazy]
