"""Which encoding a text file is read in: its own Unicode, the one that the user states, or chardet's sure answer.

chardet ranks the encodings on the pieces that hold letters beyond ASCII. The commonest encodings are taken when they
come first, and any other needs several such words and a clear lead.
"""

import codecs
import gc
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import IO, ParamSpec, TypeVar, cast

from framekit.errors import FramekitError

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LATIN = ("cp1252", "cp1250", "cp1254", "cp1257", "iso8859-2", "mac-roman", "mac-latin2", "cp850")
_OTHER = ("cp1251", "koi8-r", "mac-cyrillic", "cp866", "cp1253", "iso8859-7", "cp1255", "cp1256", "cp874")
_EAST_ASIAN = ("gb18030", "big5hkscs", "cp932", "cp949")
#: These are taken whenever chardet puts them first. Any other needs a clear lead, on enough words.
_USUAL = ("cp1252", "cp1251", "koi8-r")
_LEAD, _ENOUGH_WORDS, _LEAST_CONFIDENCE = 1.3, 8, 0.04
_RARE = {"mac-latin2": 0.4, "cp850": 0.4, "koi8-r": 0.6}
_BLOCK, _MAX_BLOCKS, _SAMPLE_BYTES = 200_000, 1000, 400_000

P = ParamSpec("P")
T = TypeVar("T")

_stated: ContextVar[str | None] = ContextVar("encoding", default=None)


@contextmanager
def reading_as(encoding: str | None) -> Iterator[None]:
    """Inside this block, read every text file that is not UTF-8 or UTF-16 in ``encoding``. ``None`` changes nothing."""
    token = _stated.set(codec_name(encoding) if encoding else _stated.get())
    try:
        yield
    finally:
        _stated.reset(token)


def takes_encoding(reader: Callable[P, T]) -> Callable[P, T]:
    """Make a function's keyword ``encoding`` hold for all that it reads, and spare it the search for garbage."""

    @wraps(reader)
    def read(*args: P.args, **kwargs: P.kwargs) -> T:
        with reading_as(cast(str | None, kwargs.get("encoding"))), _seldom_collecting():
            return reader(*args, **kwargs)

    return read


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Rows and cells are many objects that are never garbage. Python would spend a third of the time on them."""
    if not 0 < (usual := gc.get_threshold()[0]) < _OBJECTS_BETWEEN_COLLECTIONS:
        yield
        return
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(usual)


def stated_encoding() -> str | None:
    """Return the encoding that :func:`reading_as` has set. What is cached from a text depends on it."""
    return _stated.get()


def codec_name(encoding: str, *, path: object = None) -> str:
    """Return Python's name for a text encoding, or refuse it."""
    try:
        "".encode(name := codecs.lookup(encoding).name)
    except (LookupError, ValueError) as error:
        raise FramekitError(
            f"Unknown encoding {encoding!r}. Name one such as cp1250, cp1251 or mac-roman with --encoding.", path=path
        ) from error
    return name


def encoding_of(stream: IO[bytes], stated: str | None, *, path: object) -> str:
    """Return the encoding to read a file in. A stray byte in UTF-8 is left for strict decoding to find."""
    head = _block(stream)
    if b"\0" in head or head.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        if ranked := _ranked(head, _UNICODE):
            return next(iter(ranked)).replace("ascii", "utf-8")
        if head.count(0) > len(head) / 1000 and not stated:
            raise FramekitError("This is not a text file. Save it as UTF-8 text.", path=path)
    # Only a stated encoding is worth looking past a start in ASCII for.
    if _is_utf8(head) and not (stated and head.isascii()):
        return "utf-8"
    sample = _passages_beyond_ascii(head, stream)
    words = [word for word in dict.fromkeys(re.findall(rb"[A-Za-z\x80-\xff]+", sample)) if not word.isascii()]
    if sum(map(_is_utf8, words)) >= len(words) * (0.5 if stated else 0.2):
        return "utf-8"
    return stated or _sure_encoding(sample, words, path)


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _block(stream: IO[bytes]) -> bytes:
    return stream.read(_BLOCK) + stream.readline(_BLOCK)


def _passages_beyond_ascii(block: bytes, stream: IO[bytes]) -> bytes:
    """Return the cells and clauses that tell encodings apart. In a sheet, English headings would drown them."""
    passages: list[bytes] = []
    size = 0
    for _ in range(_MAX_BLOCKS):
        if not block.isascii():
            passages += [one for one in re.split(rb"[\t\r\n,;|<>=]", block) if not one.isascii()]
            size += len(block)
        if size > _SAMPLE_BYTES or not (block := _block(stream)):
            break
    return b" ".join([b"", *dict.fromkeys(passages), b""])


def _sure_encoding(sample: bytes, words: list[bytes], path: object) -> str:
    # Left to itself, chardet would end città in a Cyrillic letter.
    is_latin = len(re.findall(rb"[A-Za-z]", joined := b"".join(words))) > len(joined) / 4
    readings: dict[str, tuple[str, float]] = {}
    ranked = _ranked(sample, _LATIN + _EAST_ASIAN + (() if is_latin else _OTHER))
    for name, confidence in ranked.items():
        readings.setdefault(sample.decode(name, "replace"), (name, confidence))
    (letters, (best, first)), (_, (_, second)), *_ = [*readings.items(), ("", ("", 0)), ("", ("", 0))]
    usual = [name for name in _USUAL if name in ranked and sample.decode(name, "replace") == letters]
    # Where Windows-1252 has these Icelandic letters, Turkish and Baltic have common ones.
    if usual and first > second and not re.search("[ðþ]", letters.lower()):
        return usual[0]
    if len(words) >= _ENOUGH_WORDS and first > max(_LEAD * second, _LEAST_CONFIDENCE):
        return usual[0] if usual else best
    likely = [name for name, _ in readings.values()][:4] or ["cp1252"]
    word = max(words[:500], key=lambda word: len({word.decode(name, "replace") for name in likely}))[:30]
    raise FramekitError(
        "This file is not UTF-8, and its letters can be read in several ways: "
        f"{', '.join(f'''{word.decode(name, 'replace')} ({name})''' for name in likely)}. {advice(likely[0])}",
        path=path,
    )


def _ranked(sample: bytes, names: Sequence[str]) -> dict[str, float]:
    import chardet

    found = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=names, compat_names=False, no_match_encoding=None
    )
    scores = {name: one["confidence"] * _RARE.get(name, 1) for one in found if (name := one["encoding"])}
    return dict(sorted(scores.items(), key=lambda item: -item[1]))


def advice(example: str) -> str:
    return (
        f"Save it as UTF-8 (in Excel: CSV UTF-8), or name its encoding, as in --encoding {example} "
        f'(in a study file or Python: encoding = "{example}").'
    )
