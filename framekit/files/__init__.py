"""Opening users' files, and writing results so that nothing is lost or half-written."""

from framekit.files.places import StrPath, cache_folder
from framekit.files.reading import open_bytes, open_text, read_text, suffix
from framekit.files.writing import check_format, check_output, replacing, write_bytes, write_text

__all__ = [
    "StrPath",
    "cache_folder",
    "check_format",
    "check_output",
    "open_bytes",
    "open_text",
    "read_text",
    "replacing",
    "suffix",
    "write_bytes",
    "write_text",
]
