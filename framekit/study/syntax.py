"""A study file's TOML, as people type it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from framekit.errors import FramekitError

# Comments and whole strings are matched too, so that nothing inside them is taken for a slip.
_PIECES = re.compile(
    r"""(?P<kept>\#.*|"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|'[^'\n]*'|"(?:[^"\\\n]|\\["\\])*")"""
    r"""|(?P<text>"[^"\n]*"|["“”„«][^"“”„«»\n]*["“”»]|[‘’][^‘’\n]*’)"""
    r"""|^[ \t]*\[(?i:languages)\.(?P<language>\w[\w' -]*)\]"""
    r"""|(?<==)[ \t]*(?P<truth>(?i:true|false))\b""",
    re.MULTILINE,
)
_STRING = r"""(?:"[^"\n]*"|'[^'\n]*'|["“”„«‘’][^"“”„«»‘’\n]*["“”»’])"""
_ANSWERS = re.compile(rf"(\banswers\s*=\s*)(?:{_STRING}|\[(?:{_STRING}|[\s,])*\])", re.IGNORECASE)


def parse(text: str, path: Path) -> dict[str, Any]:
    """Parse TOML. What is not valid is read again, without the slips that can mean only one thing."""
    text = text.replace("\u00a0", " ")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_PIECES.sub(_retyped, text))
    except RecursionError as error:
        raise FramekitError("Its brackets are nested too deeply for a study file.", path=path) from error
    except ValueError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", str(error))
        cause, line = (found[1], int(found[2])) if found else (str(error), None)
        hint = 'A study file has lines of key = "value", each key once in its section. framekit init writes one.'
        raise FramekitError(f"This is not valid TOML: {cause}. {hint}", path=path, line=line) from error


def nameless(text: str) -> str:
    """Leave out the comments and the places of answers, where speakers tend to be named."""
    text = _PIECES.sub(lambda piece: "" if piece[0].startswith("#") else piece[0], text)
    lines = _ANSWERS.sub(r'\1"…"', text).splitlines()
    return "\n".join("\n" * line.startswith("[") + line.rstrip() for line in lines if line.strip())


def _retyped(piece: re.Match[str]) -> str:
    if piece["text"]:
        return '"' + re.sub(r"\\", "/", piece["text"][1:-1]) + '"'
    if piece["language"]:
        return f'[languages."{piece["language"].strip()}"]'
    return piece["kept"] or piece["truth"].lower()
