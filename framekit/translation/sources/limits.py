"""The limit on a text that is read whole."""

from framekit import files
from framekit.errors import FramekitError
from framekit.files import StrPath

MAX_CHARACTERS = 200_000_000


def whole_text(path: StrPath) -> str:
    """Return a file's text. One past the limit, however well it is compressed, is not read to its end."""
    with files.open_text(path) as stream:
        text = stream.read(MAX_CHARACTERS + 1)
    check_size(len(text), path)
    return text


def check_size(characters: int, path: StrPath) -> None:
    if characters > MAX_CHARACTERS:
        raise FramekitError(
            f"The text is over the limit of {MAX_CHARACTERS // 10**6} million characters. Give a part of it.", path=path
        )
