"""A field linguist's texts with their free translations, as the two sides of a parallel corpus."""

from collections.abc import Sequence
from pathlib import Path

from framekit.catalogues.languages import is_named
from framekit.core.language import language_code, language_name
from framekit.corpus.field import FORMATS
from framekit.corpus.languages import get_language
from framekit.corpus.readers.detection import field_format
from framekit.corpus.readers.field import marked
from framekit.corpus.source import Source
from framekit.corpus.sources import find_sources
from framekit.errors import FramekitError
from framekit.progress import log
from framekit.translation.sources.base import Direction


def field_sources(path: Path) -> list[Source]:
    """Return the ELAN, FLEx and Toolbox files in a folder or a zip archive, or the file itself if it is one."""
    many = path.is_dir() or path.suffix.lower() == ".zip"
    found = [source for source in (find_sources([path]) if many else [Source.of(path)]) if field_format(source)]
    if many and not found:
        raise FramekitError("There are no ELAN, FLEx or Toolbox texts here.", path=path)
    return found


class FieldTexts:
    """Languages that the files do not name are taken from ``languages``: the questionnaire's, and the other."""

    def __init__(self, sources: Sequence[Source], languages: Direction) -> None:
        self._utterances = [one for source in sources for one in FORMATS[field_format(source)](source) if one.text]
        given = {code for one in self._utterances for code in one.translations}
        if not given:
            raise FramekitError("The texts have no free translations. Give them as a corpus.", path=sources[0])
        stated = next(filter(None, (one.language for one in self._utterances)), "")
        # Of the two, the vernacular is the one that nothing is translated into, and that framekit knows least.
        asked = [code for code in map(language_code, languages[::-1]) if code]
        asked.sort(key=lambda code: (code != stated, code in given, get_language(code).has_tagger))
        self.language = asked[0] if asked and (not stated or is_named(stated, asked[0])) else stated
        if not self.language:
            raise FramekitError("The texts do not name their language. Name it with --to.", path=sources[0])
        self._unnamed = next((code for code in asked if code != self.language and code not in given), "")
        if "" in given and self._unnamed:
            name = language_name(self._unnamed)
            log.info(f"The translations in {sources[0].path.name} name no language, and are taken for {name}.")
        others = sorted({code or self._unnamed for code in given} - {"", self.language})
        self.directions = [pair for code in others for pair in ((code, self.language), (self.language, code))]

    def side(self, language: str, direction: Direction) -> tuple[list[str], list[str] | None]:
        """Return one language's sentences and, for the vernacular, the same with annotated words."""
        [other] = set(direction) - {self.language}
        key = "" if other == self._unnamed else other
        kept = [at for at, one in enumerate(self._utterances) if key in one.translations]
        if language == other:
            return [self._utterances[at].translations[key] for at in kept], None
        lines = marked(self._utterances, get_language(language))
        return [self._utterances[at].text for at in kept], [lines[at] for at in kept]
