"""The names of a speaker's language, in a table and on a form."""

from framekit.core.language import language_code, language_name


def shown_name(language: str, shown_in: str) -> str:
    """Return a language's name for readers of another, where it has one.

    >>> shown_name("German", "fr"), shown_name("Ga", "fr")
    ('allemand', 'Ga')
    """
    from babel import Locale, localedata

    if language_name(language) != language or not localedata.exists(shown_in):
        return language
    return str(Locale.parse(shown_in).languages.get(language_code(language), language))
