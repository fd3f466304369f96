"""An annotator for each language."""

from framekit.corpus.languages.base import Language
from framekit.corpus.languages.english import English
from framekit.corpus.languages.french import French
from framekit.corpus.languages.german import German
from framekit.corpus.languages.russian import Russian
from framekit.language_codes import language_code

__all__ = ["Language", "get_language"]

_LANGUAGES: dict[str | None, type[Language]] = {"de": German, "en": English, "fr": French, "ru": Russian}


def get_language(name: str | None) -> Language:
    """Return a language by its code or name."""
    code = language_code(name) if name else None
    return _LANGUAGES.get(code, Language)(code)
