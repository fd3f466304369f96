"""simplemma's forms and lemmas. They take up to a second to unpack, so they are cached and read in parts."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from typing import Any
from zlib import crc32

import numpy as np

from framekit.errors import FramekitError
from framekit.files import cache_folder, write_bytes

_PARTS = 8192
#: A file begins with the place where each part starts, and with its own size.
_HEAD = 4 * (_PARTS + 1)


class Forms(Mapping[str, str]):
    """The dictionary of simplemma's language ``code``; empty if it has none."""

    def __init__(self, code: str) -> None:
        packed, name = np.zeros(0, np.uint8), f"{code}-{version('simplemma')}-{_PARTS}.parts"
        with suppress(OSError, ValueError, FramekitError):
            packed = np.asarray(np.memmap(cache_folder("forms") / name, mode="r"))
        if len(packed) < _HEAD or packed[:_HEAD].view("<u4")[-1] != len(packed):
            packed = np.frombuffer(made := _packed(code), np.uint8)
            with suppress(OSError, FramekitError):
                write_bytes(cache_folder("forms") / name, made, private=True)
        starts, text = packed[:_HEAD].view("<u4").tolist(), packed.data

        @cache
        def part(number: int) -> dict[str, str]:
            words = iter(str(text[starts[number] : starts[number + 1]], "utf-8").split("\0"))
            return dict(zip(words, words, strict=False))

        self._part, self._filled = part, len(packed) > _HEAD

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


def _packed(code: str) -> bytes:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    parts: list[list[str]] = [[] for _ in range(_PARTS)]
    with suppress(ValueError):
        for pair in DefaultDictionaryFactory().get_dictionary(code).items():
            parts[crc32(pair[0].encode()) % _PARTS] += pair
    texts = ["\0".join(part).encode() for part in parts]
    return b"".join([np.cumsum([_HEAD, *map(len, texts)]).astype("<u4").tobytes(), *texts])
