"""What a page sent, checked against the study as it stands: another tab may have changed that."""

import unicodedata
from dataclasses import dataclass, field

from werkzeug.datastructures import FileStorage, MultiDict

from framekit.core.lexeme import Lexeme
from framekit.decisions import Change
from framekit.decisions.frames import frame_id
from framekit.errors import FramekitError
from framekit.text import tidy
from framekit.workbench.bench import State

MAX_NAME, MAX_TEXT = 200, 1000


@dataclass
class Form:
    fields: "MultiDict[str, str]"
    files: "MultiDict[str, FileStorage]" = field(default_factory=MultiDict)
    #: Of a page that answers an action: it must not wait for the map. ``change`` is what the action recorded.
    hurried: bool = False
    change: Change | None = None
    #: The action that was done.
    after: str = ""

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def text(self, name: str, most: int = MAX_NAME) -> str:
        return plain_text(self[name], most)

    def frame(self, state: State, name: str = "frame") -> str:
        if not self[name]:
            raise FramekitError("Choose a frame first.")
        return _known(self[name], set(map(frame_id, state.contexts.values())), "frame")

    def contexts(self, state: State) -> list[str]:
        if not (chosen := self.fields.getlist("context")):
            raise FramekitError("Tick some contexts first.")
        return [_known(one, set(state.contexts), "context") for one in dict.fromkeys(chosen)]

    def language(self, state: State) -> str:
        return _known(self["language"], set(state.languages.values()), "language")

    def lexeme(self, state: State) -> Lexeme:
        """Return a word of the table, or one that is kept out of it."""
        language = self.language(state)
        return Lexeme(language, _known(self["word"], set(state.words(language)), "word"))


def plain_text(text: str, most: int = MAX_NAME) -> str:
    """Return what a person typed, if every kind of sheet can hold it."""
    if len(text) > most:
        raise FramekitError(f"That is over the limit of {most:,} characters. Shorten it.")
    if any(unicodedata.category(letter) == "Cc" or letter in "\ufffe\uffff" for letter in tidy(text)):
        raise FramekitError("That holds a control character. Type it again.")
    return tidy(text)


def _known(value: str, known: set[str], what: str) -> str:
    if value not in known:
        raise FramekitError(f"The study no longer has the {what} ‘{value[:MAX_NAME]}’, so nothing was changed.")
    return value
