"""Lexical typology, from a corpus to a questionnaire, a filled table and a semantic map."""

import lazy_loader

from framekit.display import Displayed

# The public names are listed in __init__.pyi and load on first use, which keeps start-up quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _as_html(result: object) -> str:
    from framekit.notebook import as_html

    return as_html(result)


Displayed.as_html = _as_html
