"""The dictionaries that a study's translations really came from, under their own titles."""

import re
from collections.abc import Iterable

from framekit.study.plan import Input
from framekit.translation import Translation
from framekit.translation.sources.credits import dictionary_credit
from framekit.translation.sources.dictionaries import dictionary_files, dictionary_name


def used_dictionaries(given: Iterable[Input], translation: Translation | None) -> list[dict[str, str]]:
    """Return the credit of each dictionary file that supports some row of a translation."""
    supporting = "\n".join({name for choice in translation.choices for name in choice.sources}) if translation else ""
    paths = dict.fromkeys(path for one in given if supporting for path in dictionary_files(one.path()))
    named = (path for path in paths if re.search(rf"(?<!\S){re.escape(dictionary_name(path))}(?!\S)", supporting))
    return list(map(dictionary_credit, named))
