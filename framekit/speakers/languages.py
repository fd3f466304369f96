"""The name under which a speaker's language stands in a table."""

from collections.abc import Iterable

from framekit.language_codes import language_name
from framekit.text import clean, fold


def table_name(language: str, known: Iterable[str] = ()) -> str:
    """Return the ``known`` spelling of a language, or else its English name, or else the name as given.

    >>> table_name("французский"), table_name("French", ["fr"]), table_name("Aka")
    ('French', 'fr', 'Aka')
    """
    name = _english(clean(language))
    return next((one for one in known if fold(_english(one)) == fold(name)), name)


def _english(language: str) -> str:
    # Aka and Ga are languages, while aka and ga are the codes of Akan and Irish.
    return language if len(language) <= 3 and language.istitle() else language_name(language)
