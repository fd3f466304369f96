"""The names of a speaker's language, in a table and on a form."""

from collections.abc import Iterable

from framekit.language_codes import language_code, language_key, language_name
from framekit.text import clean


def table_name(language: str, known: Iterable[str] = ()) -> str:
    """Return the ``known`` spelling of a language, or else its English name, or else the name as given.

    >>> table_name("французский"), table_name("French", ["fr"]), table_name("Aka")
    ('French', 'fr', 'Aka')
    """
    name = clean(language)
    key = language_key(name)
    # A key keeps its capital only where the name could be mistaken for a code.
    english = name if key.istitle() else language_name(name)
    return next((one for one in known if language_key(one) == key), english)


def shown_name(language: str, shown_in: str) -> str:
    """Return a language's name for readers of another, where it has one.

    >>> shown_name("German", "fr"), shown_name("Ga", "fr")
    ('allemand', 'Ga')
    """
    from babel import Locale, localedata

    if language_name(language) != language or not localedata.exists(shown_in):
        return language
    return str(Locale.parse(shown_in).languages.get(language_code(language), language))
