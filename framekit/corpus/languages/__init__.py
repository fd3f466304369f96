"""An annotator for each language."""

from framekit.core.language import language_code
from framekit.corpus.languages.base import Grammar
from framekit.corpus.languages.english import English
from framekit.corpus.languages.french import French
from framekit.corpus.languages.german import German
from framekit.corpus.languages.russian import Russian

__all__ = ["TAGGED_LANGUAGES", "Grammar", "get_language"]

_LANGUAGES: dict[str | None, type[Grammar]] = {"de": German, "en": English, "fr": French, "ru": Russian}
TAGGED_LANGUAGES = tuple(map(str, _LANGUAGES))


def get_language(name: str | None) -> Grammar:
    """Return a language by its code or name."""
    code = language_code(name) if name else None
    return _LANGUAGES.get(code, Grammar)(code)
