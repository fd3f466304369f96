"""A word of a language."""

from typing import NamedTuple


class Lexeme(NamedTuple):
    """A language and a spelling, kept as the linguist wrote it. Two languages may share a form.

    >>> Lexeme("Russian", "падать/упасть").lemmas
    ('падать', 'упасть')
    """

    language: str
    form: str

    @property
    def lemmas(self) -> tuple[str, ...]:
        """The lemmas that it stands for. Each may have a particle or a reflexive, as *fall off* has."""
        return lemmas_of(self.form)

    def __str__(self) -> str:
        return f"{self.form} ({self.language})" if self.language else self.form


def lemmas_of(form: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, form.split("/"))))) or (form,)
