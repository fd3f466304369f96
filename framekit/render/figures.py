"""What every picture needs: fonts, colours, text that stays text, and saving by extension.

>>> with style():
...     figure = Figure(figsize=(3, 2))
...     _ = figure.subplots().set_title("$5 <острый> 尖 $")
>>> "$5 &lt;острый&gt; 尖 $" in svg_text(figure)
True
"""

import io
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

from framekit import files
from framekit.files import StrPath
from framekit.progress import log

#: Okabe and Ito's colours, which colour-blind readers can tell apart, then Tol's.
PALETTE = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"),
    *("#332288", "#999933", "#882255", "#44AA99", "#661100", "#777777"),
)
INK, MUTED, FAINT = "#1F2933", "#5F6B76", "#C3CAD1"

# DejaVu Sans comes with matplotlib, and has Latin, Cyrillic, Greek and IPA. These supply other scripts where installed.
_FALLBACKS = (
    *("Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "Noto Sans CJK JP", "Arial Unicode MS"),
    *("Noto Sans", "Nirmala UI", "Leelawadee UI", "Ebrima"),
)
_MAX_PIXELS = 60_000_000

# A fallback font has one weight, which matplotlib would complain of at every bold label.
logging.getLogger("matplotlib.font_manager").addFilter(lambda record: "font weight" not in str(record.msg))


@cache
def font_families() -> tuple[str, ...]:
    """Return the font families in the order in which they are searched for a letter."""
    with suppress(ModuleNotFoundError):
        for font in Path(str(resources.files("noto_cjk_sans_jp_regular"))).rglob("*.otf"):
            font_manager.fontManager.addfont(font)
    installed = {font.name for font in font_manager.fontManager.ttflist}
    scripts = sorted(name for name in installed if name.startswith("Noto Sans ") and len(name.split()) == 3)
    return ("DejaVu Sans", *(name for name in _FALLBACKS if name in installed), *scripts)


@cache
def letter_width(letter: str, bold: bool = False) -> float | None:
    """Return a letter's advance in ems, or ``None`` if no font has it."""
    for family in font_families():
        weight = "bold" if bold and family == "DejaVu Sans" else "normal"
        font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties(family=[family], weight=weight)))
        if font.get_char_index(ord(letter)):
            font.set_size(100, 72)
            return font.load_char(ord(letter)).linearHoriAdvance / 65536 / 100
    return None


@contextmanager
def style() -> Iterator[None]:
    """Build figures inside this block. It overrides the user's matplotlib settings, and leaves them as they were."""
    settings: Any = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"} | {
        "font.family": list(font_families()),
        "font.size": 9,
        "text.parse_math": False,
        "text.color": INK,
        "text.hinting": "no_hinting",
        "axes.prop_cycle": cycler(color=PALETTE),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": MUTED,
        "legend.frameon": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "framekit",
        "pdf.fonttype": 42,
    }
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # save_figure says so once
        yield


def svg_text(figure: Figure) -> str:
    """Return a figure as an ``<svg>`` element, fit to stand in a file or inside a page."""
    stream = io.StringIO()
    with style():
        figure.savefig(stream, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    svg = stream.getvalue()
    return svg[svg.index("<svg") :].replace("'DejaVu Sans'", "'DejaVu Sans', Arial, sans-serif")


def save_figure(figure: Figure, path: StrPath) -> None:
    """Write SVG, PNG or PDF by extension, whole or not at all. The same figure gives the same bytes."""
    suffix = files.check_format(path, files.PICTURE_FORMATS)
    if suffix == ".svg":
        files.write_text(path, svg_text(figure))
        return
    letters = {letter for text in figure.findobj(Text) for letter in text.get_text() if letter.isprintable()}
    if missing := sorted(letter for letter in letters if letter_width(letter) is None):
        log.warning(
            f"No installed font has {' '.join(missing[:10])}. Install Noto Sans for that script, or save as SVG."
        )
    width, height = figure.get_size_inches()
    with style(), files.replacing(path) as scratch:
        # The Chinese font has PostScript outlines, which a PDF cannot hold as TrueType.
        if any(letter >= "\u2e80" for letter in letters):
            matplotlib.rcParams["pdf.fonttype"] = 3
        dpi = min(220, (_MAX_PIXELS / (width * height)) ** 0.5, 60_000 / max(width, height))
        figure.savefig(scratch, dpi=dpi, metadata={"CreationDate": None} if suffix == ".pdf" else None)
