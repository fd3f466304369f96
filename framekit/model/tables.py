"""Which tagger's tables a model was built with. It keeps a copy of learned ones, and so works on any computer."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from framekit.corpus.languages import Grammar, language_with
from framekit.corpus.languages.table import read_table, shipped_table, version_of
from framekit.corpus.languages.tabled import TabledGrammar

# These had a tagger before models recorded their tables. Any other language then had lemmas alone.
_FIRST_TAGGED = ("de", "en", "fr", "ru")


def record_tables(language: Grammar, data: Path) -> dict[str, Any] | None:
    """Return what a manifest says of a language's tables, and copy learned ones into the model's ``data``."""
    if not (language.learned or isinstance(language, TabledGrammar)):
        return None
    path = language.learned or shipped_table(str(language.code))
    packed = path.read_bytes()
    if language.learned:
        (data / f"{version_of(packed)}.json.xz").write_bytes(packed)
    return {"version": version_of(packed), "source": read_table(path).source, "learned": bool(language.learned)}


def language_of(manifest: Mapping[str, Any], folder: Path) -> Grammar:
    """Return a model's language as it was at the build, whatever has been learned since."""
    code, tables = manifest["language"], manifest.get("tables")
    if not (tables or code in _FIRST_TAGGED):
        return Grammar(code)
    if tables and tables["learned"]:
        return language_with(code, folder.resolve() / manifest["data"] / f"{tables['version']}.json.xz")
    return language_with(code, None)
