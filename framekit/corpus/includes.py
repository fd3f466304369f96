"""XInclude, by which an XML file takes in others. Only files inside the corpus's own folder are followed."""

import posixpath
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

from framekit.corpus.source import Source
from framekit.errors import FramekitError

INCLUDE = "{http://www.w3.org/2001/XInclude}include"
FALLBACK = "{http://www.w3.org/2001/XInclude}fallback"
#: A file that only joins others is small. A larger one is not searched before it is read.
_SEARCHED_BYTES = 20_000_000
_ADDRESS = re.compile(r"[A-Za-z][\w+.-]*:|[/\\]")


def included(source: Source, attributes: Mapping[str, str]) -> Source:
    """Return the file that an ``include`` element in ``source`` names."""
    name = unquote(attributes.get("href", ""))
    if "xpointer" in attributes or not name or "\0" in name:
        raise FramekitError("This includes only a part of a file. Join the files with: xmllint --xinclude", path=source)
    outside = FramekitError(
        f"This includes {name!r}, which lies outside its folder and is not read. Put it in that folder.", path=source
    )
    if _ADDRESS.match(name):
        raise outside
    try:
        if source.member:
            member = posixpath.normpath(posixpath.join(posixpath.dirname(source.member), name))
            with zipfile.ZipFile(source.path) as archive:
                return replace(source, member=member, size=archive.getinfo(member).file_size)
        path, folder = (source.path.parent / name).resolve(), source.folder or source.path.parent
        if not path.is_relative_to(folder):
            raise outside
        if path.is_file():
            return replace(source, path=path, size=path.stat().st_size, folder=folder)
    except (KeyError, OSError, RuntimeError):
        pass
    raise FramekitError(f"This includes {name!r}, but there is no such file. Put it there.", path=source)


def parts_of(source: Source) -> Iterator[Source]:
    """Yield the files that a file includes directly. Its faults are left for its reader to report."""
    from lxml import etree

    if source.size > _SEARCHED_BYTES or source.suffix not in (".xml", ".tei"):
        return
    with source.unpacked() as stream:
        data = stream.read(_SEARCHED_BYTES)
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    root = etree.fromstring(data.lstrip(), parser) if b"XInclude" in data else None
    for element in () if root is None else root.iter(INCLUDE):
        with suppress(FramekitError):
            yield included(source, element.attrib)
