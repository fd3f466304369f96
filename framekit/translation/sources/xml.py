"""Streaming the records of a large XML file."""

from collections.abc import Iterator, Sequence

from lxml import etree

from framekit import files
from framekit.errors import FramekitError
from framekit.files import StrPath

LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def text_of(element: etree._Element) -> str:
    """Return an element's text, without the notes and labels inside it."""
    if not len(element):
        return element.text or ""
    etree.strip_elements(element, "{*}note", "{*}usg", "{*}gramGrp", etree.Comment, with_tail=False)
    return "".join(element.itertext())


def elements(path: StrPath, names: Sequence[str]) -> Iterator[etree._Element]:
    """Yield each element of these names, in any namespace, and then forget it. Entities reach no other file."""
    with files.open_bytes(path) as stream:
        try:
            for _, element in etree.iterparse(
                stream, tag=[f"{{*}}{name}" for name in names], resolve_entities="internal", no_network=True
            ):
                yield element
                element.clear()
                while element.getparent() is not None and element.getprevious() is not None:
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            raise FramekitError(
                f"The XML is damaged ({error.msg}). Mend it, or get the file again.", path=path, line=error.lineno
            ) from error
