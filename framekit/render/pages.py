"""The templates that the report and the workbench share, and their filters."""

import base64
import gzip
import math
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

import jinja2

from framekit.core.language import language_code
from framekit.files.templates import environment
from framekit.text import counted

#: A larger file is named in the page, but not held in it.
MAX_DOWNLOAD_BYTES = 5_000_000
_PACKED_FROM = 50_000
_MEDIA = {".svg": "image/svg+xml"}


def render(template: str, **values: Any) -> str:
    return templates().get_template(template).render(**values)


@cache
def templates(*packages: str) -> jinja2.Environment:
    """Return the shared templates, with those of some other ``packages``."""
    pages = environment(*packages, "framekit.render", trim_blocks=True, lstrip_blocks=True)
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    pages.filters |= {
        "address": _address,
        # Any text as part of an element's id.
        "key": lambda text: blake2b(text.encode(), digest_size=6).hexdigest(),
        "code": language_code,
        "tag": lambda language: language_code(language or "", known=True),
        "content": lambda path: path.read_text("utf-8"),
        "figure": lambda number: "n/a" if number is None or math.isnan(number) else f"{number:.2f}".replace("-", "−"),
        "counted": counted,
    }
    return pages


def _address(path: Path) -> str:
    """Return a file's content as an address; nothing for one that is too large."""
    if path.stat().st_size > MAX_DOWNLOAD_BYTES:
        return ""
    media, content = _MEDIA.get(path.suffix, "application/octet-stream"), path.read_bytes()
    if path.suffix in (".tsv", ".csv", ".html") and len(content) > _PACKED_FROM:
        media, content = "application/gzip", gzip.compress(content, 1, mtime=0)
    return f"data:{media};base64,{base64.b64encode(content).decode()}"
