"""Results that a notebook shows as tables and pictures."""

from collections.abc import Callable
from typing import ClassVar


class Displayed:
    """A result that has a view. The package's root supplies the views, so that results know nothing of pictures."""

    as_html: ClassVar[Callable[[object], str]]

    def _repr_html_(self) -> str:
        return Displayed.as_html(self)
