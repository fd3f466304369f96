"""A concept as a card: its frames above, and under them its lexemes beside the number of their languages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from framekit.core.lexeme import Lexeme
from framekit.render.colours import INK, MUTED, PALETTE
from framekit.render.items import LEADING, Item, Label, Shape, stacked
from framekit.render.lettering import longest_word, shortened, wrap
from framekit.render.lettering import text_width as measure
from framekit.render.paths import disc, rounded
from framekit.render.scene import PRINT_SIZE

BLUE, ORANGE = PALETTE[:2]
ATTESTED_FILL, LIT_FILL = "#E4F0F9", "#FDE9DC"
FRAME_SIZE, _WORD_SIZE, _PAD = 9.0, 8.5, 4.5
_LONGEST_PRINTED = 85.0  # a longer word is cut, so that its card fits the narrowest figure


class Card(NamedTuple):
    """Items drawn from (0, 0)."""

    items: list[Item]
    width: float
    height: float


class Word(NamedTuple):
    lexeme: Lexeme
    unsettled: bool
    lit: bool


@dataclass(frozen=True)
class CardStyle:
    """How wide text may run, how many frames and lexemes are named, and whether with their languages."""

    width: float
    frames: int
    words: int
    languages: bool
    most_languages: int
    #: In print all labels have one size, and no word is wider than the text may run.
    printed: bool = False


@lru_cache(512)  # the search for a legible view meets most cards again and again
def concept_card(frames: tuple[str, ...], words: tuple[Word, ...], languages: int, fill: str, look: CardStyle) -> Card:
    """Draw a concept. With neither frames nor lexemes of its own, it is a small ring."""
    if not frames and not words:
        return Card([Shape(disc(4, 4, 4), "white", MUTED)], 8, 8)
    head = frame_labels(frames, look.width, look.frames, PRINT_SIZE if look.printed else FRAME_SIZE)
    head_height = head[-1].y + LEADING * FRAME_SIZE / 2 + _PAD if head else 0
    radius = 5.5 + 8.5 * ((languages - 1) / max(look.most_languages - 1, 3)) ** 0.6 if words else 0
    if look.printed and words:
        radius = max(0.8 * radius, 3.2 + 2.6 * len(str(languages)))
    body = _word_labels(words, look)
    body_height = (
        max(2 * radius, len({label.y for label in body}) * LEADING * _WORD_SIZE) + (4 if look.printed else 7)
        if words
        else 0
    )
    body_width = 2 * radius + 4 + max((label.box[2] for label in body), default=0)
    width = max([body_width, *(measure(label.text, label.size) for label in head)]) + 2 * _PAD
    height = head_height + body_height
    lit = any(word.lit for word in words)
    ink = ORANGE if lit else BLUE if words else MUTED
    items: list[Item] = [Shape(rounded(0, 0, width, height), (LIT_FILL if lit else ATTESTED_FILL) if words else fill)]
    if head and words:
        items += [Shape(rounded(0, 0, width, head_height), fill), Shape(rounded(0, head_height - 4, width, 4, 0), fill)]
    items += [Shape(rounded(0, 0, width, height), stroke=ink, width=1.8 if lit else 1.1 if words else 0.6)]
    items += [label.moved(width / 2, 0) for label in head]
    if words:
        left, middle = (width - body_width) / 2, head_height + body_height / 2
        items += count_badge(left + radius, middle, radius, languages, ink, printed=look.printed)
        items += [label.moved(left + 2 * radius + 4, middle - body[-1].y / 2) for label in body]
    return Card(items, width, height)


def count_badge(
    x: float, y: float, radius: float, count: int | str, colour: str = BLUE, *, printed: bool = False
) -> list[Item]:
    size = PRINT_SIZE if printed else min(1.2 * radius, 2.1 * radius / len(str(count)))
    return [Shape(disc(x, y, radius), colour), Label(x, y, str(count), round(size, 1), "white", bold=True)]


def frame_labels(frames: Sequence[str], width: float, most: int, size: float = FRAME_SIZE) -> list[Label]:
    """Return centred, wrapped names one under another. Several are told apart by bullets."""
    shown = frames if len(frames) <= most + 1 else frames[:most]
    names = [("•\u00a0" if frames[1:] else "") + shortened(frame, 160) for frame in shown]
    width = min(max(width, longest_word(names, size)), 2 * width)
    labels, top = [], _PAD
    for name in names:
        lines = wrap(name, width, size)
        labels += stacked(lines, Label(0, top, "", size))
        top += len(lines) * LEADING * size + 1.5
    if more := len(frames) - len(shown):
        labels += stacked([f"and {more} more"], Label(0, top, "", size, MUTED))
    return labels


def _word_labels(words: Sequence[Word], look: CardStyle) -> list[Label]:
    """Return the lexemes one under another from y = 0: highlighted ones first, then one of each language."""
    turns: dict[str, int] = {}
    ranked: list[tuple[bool, int, int, Word]] = []
    for word in words:
        turns[word.lexeme.language] = turns.get(word.lexeme.language, 0) + 1
        ranked.append((not word.lit, turns[word.lexeme.language], len(ranked), word))
    count = max(sum(word.lit for word in words), look.words + (len(words) == look.words + 1))
    labels, y, line = list[Label](), 0.0, LEADING * _WORD_SIZE
    size, small = (PRINT_SIZE, PRINT_SIZE) if look.printed else (_WORD_SIZE, 7.5)
    for *_, word in sorted(ranked)[:count]:
        form, first = shortened(word.lexeme.form, 40), len(labels)
        room = max(1.3 * look.width, min(longest_word([form], size, bold=word.lit), _LONGEST_PRINTED))
        for at, text in enumerate(wrap(form, room, size, bold=word.lit) if look.printed else [form]):
            y += line * bool(at)
            labels.append(Label(0, y, text, size, ORANGE if word.lit else INK, "start", word.lit, italic=True))
        language = shortened(word.lexeme.language.split(" (")[0], 90) * look.languages
        left, mark = labels[-1].box[2] + 3, "?" * word.unsettled
        note, below = f"{mark} {language}".strip(), []
        if language and left + measure(note, small) > look.width:
            note, below = mark, wrap(language, look.width - 6, small)
        labels += [Label(left, y, note, small, MUTED, "start")] * bool(note)
        labels += [Label(6, y + at * line, text, small, MUTED, "start") for at, text in enumerate(below, 1)]
        labels[first:] = [label._replace(lexeme=word.lexeme) for label in labels[first:]]
        y += line * (1 + len(below))
    if words[count:]:
        labels.append(Label(0, y, f"+{len(words) - count} more", small, MUTED, "start"))
    return labels
