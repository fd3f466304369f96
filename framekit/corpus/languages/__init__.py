"""An annotator for each language."""

from functools import cache
from pathlib import Path

from framekit.core.language import language_code
from framekit.corpus.languages.base import Grammar
from framekit.corpus.languages.english import English
from framekit.corpus.languages.french import French
from framekit.corpus.languages.german import German
from framekit.corpus.languages.learned import LearnedGrammar, PipedGrammar
from framekit.corpus.languages.russian import Russian
from framekit.corpus.languages.spanish import Spanish
from framekit.corpus.languages.table import learned_table, read_table

__all__ = ["TAGGED_LANGUAGES", "Grammar", "get_language", "language_with"]

#: The languages that framekit tags as it comes.
TAGGED_LANGUAGES: dict[str, type[Grammar]] = {"de": German, "en": English, "es": Spanish, "fr": French, "ru": Russian}


def get_language(name: str | None) -> Grammar:
    """Return a language by its code or name, with the tables that the user has learned for it, if any."""
    code = language_code(name) if name else None
    return language_with(code, learned_table(code)) if code else Grammar()


@cache
def language_with(code: str, learned: Path | None) -> Grammar:
    """Return a language with these learned tables, or with ``None`` as framekit ships it."""
    if learned is None:
        return TAGGED_LANGUAGES.get(code, Grammar)(code)
    return TAGGED_LANGUAGES.get(code, PipedGrammar if read_table(learned).pipeline else LearnedGrammar)(code, learned)
