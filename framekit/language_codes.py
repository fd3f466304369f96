"""Languages go by many names (ru, rus, Russian, русский); framekit uses the shortest ISO 639 code."""

from functools import cache

from framekit.text import fold


def language_code(name: str) -> str:
    """Return the code of a language given by code or by name. An unknown name comes back folded.

    >>> language_code("rus"), language_code("French"), language_code("немецкий")
    ('ru', 'fr', 'de')
    """
    key = fold(name)
    return key if len(key) == 2 else _codes().get(key, key)


def language_name(code: str) -> str:
    """Return a language's English name, or the code itself where there is none."""
    from babel import Locale

    return str(Locale("en").languages.get(language_code(code), code))


def language_key(name: str) -> str:
    """Return the key under which the names that tables give a language are compared.

    >>> language_key("французский") == language_key("fr"), language_key("Ga") == language_key("Irish")
    (True, False)
    """
    # Aka and Ga are languages, while aka and ga are the codes of Akan and Irish.
    return name if len(name) <= 3 and name.istitle() else language_code(name.replace("_", " "))


@cache
def _codes() -> dict[str, str]:
    from babel import Locale
    from babel.core import get_global

    names = {fold(name): code for locale in ("ru", "en") for code, name in Locale(locale).languages.items()}
    aliases = {alias: code for alias, code in get_global("language_aliases").items() if "_" not in code}
    return names | aliases | {"français": "fr", "deutsch": "de"}
