"""simplemma's forms and lemmas. They take up to a second to unpack, so they are cached and read in parts."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any
from zlib import crc32

from framekit.errors import FramekitError
from framekit.files import cache_folder, write_bytes

_PARTS = 8192


class Forms(Mapping[str, str]):
    """The dictionary of simplemma's language ``code``; empty if it has none."""

    def __init__(self, code: str) -> None:
        parts, name = [], f"{code}-{version('simplemma')}-{_PARTS}"
        with suppress(OSError, FramekitError):
            parts = (cache_folder("forms") / name).read_bytes().split(b"\1")
        # The file ends with an empty part, which shows that it is whole.
        if len(parts) != _PARTS + 1:
            parts = [*_unpacked(code), b""]
            with suppress(OSError, FramekitError):
                write_bytes(cache_folder("forms") / name, b"\1".join(parts), private=True)

        @cache
        def part(number: int) -> dict[str, str]:
            words = iter(parts[number].decode().split("\0"))
            return dict(zip(words, words, strict=False))

        self._part, self._filled = part, any(parts)

    def get(self, form: str, default: Any = None) -> Any:
        return self._part(crc32(form.encode("utf-8", "replace")) % _PARTS).get(form, default)

    def __contains__(self, form: Any) -> bool:
        return self.get(form) is not None

    def __getitem__(self, form: str) -> str:
        if (lemma := self.get(form)) is None:
            raise KeyError(form)
        return lemma

    def __iter__(self) -> Iterator[str]:
        return (form for number in range(_PARTS) for form in self._part(number))

    def __bool__(self) -> bool:
        """It is asked for every word, and the length would take a look at every part."""
        return self._filled

    def __len__(self) -> int:
        return sum(len(self._part(number)) for number in range(_PARTS))


def _unpacked(code: str) -> list[bytes]:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    parts: list[list[str]] = [[] for _ in range(_PARTS)]
    with suppress(ValueError):
        for pair in DefaultDictionaryFactory().get_dictionary(code).items():
            parts[crc32(pair[0].encode()) % _PARTS] += pair
    return ["\0".join(part).encode() for part in parts]
