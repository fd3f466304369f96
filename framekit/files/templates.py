"""Templates of pages, which are compiled once and kept in the cache."""

from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any

import jinja2
from jinja2.bccache import Bucket

from framekit.files.places import cache_folder


class _Compiled(jinja2.BytecodeCache):
    """Keeps compiled templates in the cache, if that can be written to."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            self._files().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            self._files().dump_bytecode(bucket)

    def _files(self) -> jinja2.BytecodeCache:
        return jinja2.FileSystemBytecodeCache(str(cache_folder("templates")), f"%s-{_versions()}")


@cache
def _versions() -> str:
    return f"{version('framekit')}-{jinja2.__version__}"


def environment(*packages: str, **options: Any) -> jinja2.Environment:
    """Return the templates of some packages. They escape all that they are given."""
    loader = jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in packages])
    return jinja2.Environment(loader=loader, autoescape=True, bytecode_cache=_Compiled(), **options)
