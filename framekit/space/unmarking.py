"""Plain words for the rows of a file whose labels are marked, as ``нож_NOUN`` and ``/c/en/knife`` are."""

from collections.abc import Iterable, Iterator

from framekit.core.language import language_code
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.marks import unmarked
from framekit.space.space import Vectors

_SAMPLE = 1000


def are_marked(labels: list[str]) -> bool:
    """Tell whether marks are the file's convention. In another file *plan-a* is a word."""
    sample = labels[:_SAMPLE]
    return 2 * sum(unmarked(label).word != label for label in sample) > len(sample)


def plain_word(label: str, taken: set[str]) -> str:
    """Of *печь_NOUN* and *печь_VERB* the first, and so the commoner, is *печь*. The other keeps its mark."""
    word = unmarked(label).word
    word = label if word in taken else word
    taken.add(word)
    return word


def without_marks(
    blocks: Iterable[tuple[list[str], Vectors]], path: StrPath, language: str | None
) -> Iterator[tuple[list[str], Vectors]]:
    """Yield the blocks with plain words. Where labels name their language, only one language's are kept."""
    wanted, marked = language_code(language) if language else None, None
    taken: set[str] = set()
    languages: set[str] = set()
    for labels, rows in blocks:
        if marked is None and labels:
            marked = are_marked(labels)
        if not marked:
            yield labels, rows
            continue
        own = [language_code(unmarked(label).language) for label in labels]
        languages.update(filter(None, own))
        if len(languages) > 1 and not wanted:
            shown = ", ".join(sorted(languages)[:5])
            raise FramekitError(f"The file has several languages ({shown}). Choose one with --lang.", path=path)
        kept = [at for at, code in enumerate(own) if not wanted or code in ("", wanted)]
        yield [plain_word(labels[at], taken) for at in kept], rows[kept]
    if marked and not taken:
        raise FramekitError(f"The file has no words of the language {wanted!r}.", path=path)
