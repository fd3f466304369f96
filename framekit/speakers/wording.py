"""The instructions and buttons that a speaker reads."""

import tomllib
import unicodedata
from functools import cache
from importlib import resources

from framekit.core.language import language_name
from framekit.errors import FramekitError, check_choice
from framekit.files import StrPath
from framekit.progress import log
from framekit.table.sheets import read_records
from framekit.text import fold

#: The three answers, by their keys in the wording and in saved files.
ANSWERS = {"yes": True, "no": False, "doubt": None}
#: What speakers put between words: commas and semicolons, also the Arabic and the Chinese ones.
SEPARATORS = "[,;\u060c\u061b\u3001\uff0c\uff1b]"


def load_wording(language: str, own: StrPath | None = None) -> dict[str, str]:
    """Return the texts in a language, or in English, overridden by a table with the columns ``key`` and ``text``."""
    shipped = _shipped()
    if language and language not in shipped and not own:
        log.warning(f"The instructions are in English. --wording gives them in {language_name(language)}.")
    texts = dict(shipped.get(language, shipped["en"]))
    for record in read_records(own, ["key", "text"]) if own else ():
        check_choice("key of wording", key := record["key"].lower(), texts)
        texts[key] = record["text"] or texts[key]
    if len({fold(texts[answer]) for answer in ANSWERS}) < len(ANSWERS):
        raise FramekitError("The texts for yes, no and doubt must differ.", path=own)
    return texts


@cache
def _shipped() -> dict[str, dict[str, str]]:
    return tomllib.loads((resources.files(__package__) / "wording.toml").read_text("utf-8"))


def is_right_to_left(text: str) -> bool:
    """Tell whether a text's first letter is of a script such as Arabic or Hebrew."""
    return next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L") != "L"
