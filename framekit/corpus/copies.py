"""Telling that two files hold the same text, under any names, packed or not."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from framekit.corpus.sources import Source
from framekit.errors import FramekitError


class Fingerprint:
    """Digests of a source. It is unpacked to its end only when another begins in the same way."""

    def __init__(self, source: Source) -> None:
        self.source = source

    @cached_property
    def head(self) -> str:
        return hashlib.sha256(self.source.head()).hexdigest()

    @cached_property
    def stored(self) -> str:
        """The digest of the file as it lies on disk, or of an archive's member."""
        if self.source.member:
            return self.unpacked
        with self.source.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    @cached_property
    def unpacked(self) -> str:
        with self.source.unpacked() as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]

    def record(self) -> dict[str, Any]:
        """Return what a model's manifest keeps of the source."""
        return {"path": str(self.source), "bytes": self.source.size, "head": self.head, "sha256": self.stored}

    def is_copy_of(self, record: Mapping[str, Any]) -> bool:
        if record.get("head", self.head) != self.head:
            return False
        if record.get("sha256") == self.stored or ("sha256" in record and record["sha256"] == self.unpacked):
            return True
        # The recorded file was packed, or an earlier framekit recorded it. If it is still there, it can be compared.
        with suppress(OSError, FramekitError):
            if (path := Path(record["path"])).is_absolute() and path.stat().st_size == record["bytes"]:
                other = Fingerprint(Source(path, record["bytes"]))
                same = other.head == self.head and record.get("sha256", other.stored) == other.stored
                return same and other.unpacked == self.unpacked
        return False


def without_copies(
    sources: Iterable[Source], records: Iterable[Mapping[str, Any]] = ()
) -> tuple[list[Fingerprint], list[tuple[Source, str]]]:
    """Return the sources that repeat neither a record nor each other; then the others, each with its original."""
    recorded, kept, copies = defaultdict(list), [], []
    for record in records:
        recorded[record.get("head")].append(record)
    firsts: dict[str, Fingerprint] = {}
    seen: dict[str, Fingerprint] = {}
    for own in map(Fingerprint, sources):
        original = next((old["path"] for old in recorded[own.head] + recorded[None] if own.is_copy_of(old)), None)
        if not original and (first := firsts.setdefault(own.head, own)) is not own:
            seen.setdefault(first.unpacked, first)
            original = str(seen[own.unpacked].source) if own.unpacked in seen else None
            seen.setdefault(own.unpacked, own)
        if original:
            copies.append((own.source, original))
        else:
            kept.append(own)
    return kept, copies
