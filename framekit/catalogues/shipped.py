"""The shipped tables. Their sources and licences are in data/catalogues/README.md."""

from pathlib import Path

from framekit import files
from framekit.errors import FramekitError

FOLDER = Path(__file__).parent.parent / "data" / "catalogues"


def shipped_rows(name: str) -> list[list[str]]:
    """Return the rows under a table's header."""
    path = FOLDER / f"{name}.tsv.xz"
    if not path.is_file():
        raise FramekitError("This catalogue is missing from framekit's files. Install framekit again.", path=path)
    with files.open_bytes(path) as stream:
        return [line.split("\t") for line in stream.read().decode().splitlines()[1:]]
