"""Undoing what print and keyboards do to a word, by Unicode's properties of characters."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

#: Ligatures, and a letter's wide, styled and positional forms. Raised letters spell words (kʷ), so they stay,
#: as do the Thai, Lao, Armenian and Korean letters that Unicode would take apart.
_COMPATIBLE = (
    r"[[\p{dt=Compat}\p{dt=Font}\p{dt=Wide}\p{dt=Narrow}\p{dt=Init}\p{dt=Med}\p{dt=Fin}\p{dt=Iso}]"
    r"&&[\p{L}\p{Nd}\p{Radical}]--[\p{Thai}\p{Lao}\p{Hangul}ևẚ]]"
)
#: Invisible characters, and the stroke that stretches an Arabic word. The joiners spell words in some scripts.
_IGNORABLE = r"[\p{Default_Ignorable_Code_Point}\u0640--[\u200c\u200d\p{Mongolian}]]"
_RULES = (
    (r"(?<=\p{lb=SA})\u200b+(?=\p{lb=SA})|\u1361", " "),
    (f"{_COMPATIBLE}+", lambda found: unicodedata.normalize("NFKC", found[0])),
    (_IGNORABLE, ""),
    (r"(?<![[\p{L}\p{M}]--[\p{Latin}\p{Cyrillic}\p{Greek}\u0300-\u036f]])[\u200c\u200d]|\u200c(?![\p{L}\p{M}])", ""),
    # Armenian writes its marks of question and emphasis over a vowel, inside the word.
    (r"(?<=\p{L})[\u055b\u055c\u055e]", ""),
    ("[\u2010\u2011]", "-"),
)
#: Every character that a rule acts on.
CHANGED = rf"[{_COMPATIBLE}{_IGNORABLE}\u200c\u200d\u1361\u055b\u055c\u055e\u2010\u2011]"

# Most text has only these characters, and never loads the rules.
_UNUSUAL = re.compile(
    "[^\0-\xac\xae-\xb4\xb6-\u0131\u0141-\u0148\u014a-\u017e\u02bc\u0300\u0301\u0400-\u04ff\u2012-\u2027]"
)
LATIN, OTHER = "A-Za-zÀ-ÖØ-öø-ž", "\u0386-\u03ce\u0400-\u04ff"
#: Two letters of different alphabets, side by side.
_MIXED = re.compile(f"[{LATIN}][{OTHER}]|[{OTHER}][{LATIN}]")
_MIXED_WORD = re.compile(rf"(?<![^\W\d_])(?=[^\W\d_]*?(?:{_MIXED.pattern}))[^\W\d_]+")
#: An alphabet's letters, and those of them that another's may be typed for. The first that fits a word is taken.
_ALPHABETS = (
    ("[\u0400-\u04ff]", "[А-яІіЈјӔӕ]"),
    ("[\u0386-\u03ce]", "[Α-Ωον]"),
    ("[^\u0386-\u03ce\u0400-\u04ff]", "[A-Za-z]"),
)


def plain(text: str) -> str:
    """Return text without compatibility forms and invisible characters, and with each word in one alphabet.

    >>> plain("a \ufb02at \u017ftone"), plain("\u006f\u0063трый") == "острый", plain("kʷa SMS-ка")
    ('a flat stone', True, 'kʷa SMS-ка')
    """
    if _UNUSUAL.search(text) and compiled(CHANGED).search(text):
        for pattern, replacement in _RULES:
            text = compiled(pattern).sub(replacement, text)
    text = unicodedata.normalize("NFC", text)
    return _MIXED_WORD.sub(lambda word: _in_one_alphabet(word[0]), text) if _MIXED.search(text) else text


@cache
def characters(properties: str) -> str:
    """Return the characters of a class such as ``\\p{Sentence_Terminal}``, for engines that lack the property."""
    assigned = (*range(0xD800), *range(0xF900, 0x11000), *range(0x1D000, 0x1F000), *range(0xE0000, 0xE01F0))
    return "".join(compiled(properties).findall("".join(map(chr, assigned))))


@cache
def compiled(pattern: str) -> Any:
    import regex

    return regex.compile(pattern, regex.VERSION1)


@lru_cache(10_000)
def _in_one_alphabet(word: str) -> str:
    """Replace look-alikes, if that leaves no letter of another alphabet. Greek letters in a Latin word are meant."""
    for own, typed in _ALPHABETS:
        strays = re.sub(own, "", word)
        # One Cyrillic letter in a long Latin word is itself the stray.
        if len(strays) <= 3 * (len(word) - len(strays)) and not re.search("[α-ξπ-ω]", strays):
            twins = {ord(letter): _twin(letter, typed) for letter in strays}
            if all(twins.values()):
                return unicodedata.normalize("NFC", word.translate(twins))
    return word


@cache
def _twin(letter: str, wanted: str) -> str:
    from confusable_homoglyphs.confusables import confusables_data

    base, *accents = list(unicodedata.normalize("NFD", letter))
    near = [one["c"] for one in confusables_data.get(base, ())]
    # Unicode lists look-alikes under one of them: both I and І under l.
    near += [other["c"] for one in near for other in confusables_data.get(one, ())]
    fitting = (one for one in near if re.fullmatch(wanted, one) and one.isupper() == base.isupper())
    return next((one + "".join(accents) for one in fitting), "")
