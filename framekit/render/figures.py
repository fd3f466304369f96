"""What every figure needs: one style, text that stays text, and saving by extension.

>>> from matplotlib.figure import Figure
>>> with style():
...     figure = Figure(figsize=(3, 2))
...     _ = figure.subplots().set_title("$5 <острый> 尖 $")
>>> "$5 &lt;острый&gt; 尖 $" in svg_text(figure)
True
"""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

import matplotlib
import numpy as np
from matplotlib.rcsetup import cycler
from PIL import Image

from framekit import files
from framekit.files import StrPath
from framekit.progress import log
from framekit.render.colours import INK, MUTED, PALETTE
from framekit.render.fonts import MAIN, fit_font, font_families, missing_note

if TYPE_CHECKING:
    from matplotlib.figure import Figure

#: What journals ask of a picture with lines and text.
PRINT_DPI = 600
_MAX_PIXELS = 60_000_000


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
        warnings.filterwarnings("ignore", "Glyph .* missing")  # draw_picture says so once
        yield


def svg_text(figure: "Figure") -> str:
    """Return a figure as an ``<svg>`` element, fit to stand in a file or inside a page."""
    stream = io.StringIO()
    with style():
        figure.savefig(stream, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    svg = stream.getvalue()
    return svg[svg.index("<svg") :].replace("'DejaVu Sans'", "'DejaVu Sans', Arial, sans-serif")


def save_figure(figure: "Figure", path: StrPath, *, dpi: float = 220) -> None:
    """Write SVG, PNG or PDF by extension, whole or not at all. The same figure gives the same bytes."""
    if files.check_format(path, files.PICTURE_FORMATS) == ".svg":
        files.write_text(path, svg_text(figure))
    else:
        draw_picture(figure, path, dpi=dpi)()


def draw_picture(figure: "Figure", path: StrPath, *, dpi: float) -> Callable[[], None]:
    """Draw a PNG or a PDF, and return the function that writes it. Only that may run in another thread."""
    from matplotlib.text import Text

    texts, stream = figure.findobj(Text), io.BytesIO()
    if missing := set().union(*map(fit_font, texts)):
        log.warning(missing_note(missing))
    width, height = figure.get_size_inches()
    dpi = min(dpi, (_MAX_PIXELS / (width * height)) ** 0.5, 60_000 / max(width, height))
    with style():
        if files.check_format(path, (".png", ".pdf")) == ".png":
            return partial(_write_png, _pixels(figure, dpi), path, dpi)
        # Other fonts may have PostScript outlines, which a PDF cannot hold as TrueType.
        if any(text.get_fontfamily() not in ([MAIN], list(font_families())) for text in texts):
            matplotlib.rcParams["pdf.fonttype"] = 3
        figure.savefig(stream, format="pdf", dpi=dpi, metadata={"CreationDate": None})
    return partial(files.write_bytes, path, stream.getvalue())


def _pixels(figure: "Figure", dpi: float) -> Image.Image:
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    canvas, own = figure.canvas, figure.dpi
    try:
        figure.set_dpi(dpi)
        (agg := FigureCanvasAgg(figure)).draw()
        return Image.fromarray(np.asarray(agg.buffer_rgba()))
    finally:
        figure.set_canvas(canvas)
        figure.set_dpi(own)


def _write_png(image: Image.Image, path: StrPath, dpi: float) -> None:
    # Flat colours gain next to nothing from a harder search for repeats.
    image.convert("RGB").save(stream := io.BytesIO(), "png", dpi=(dpi, dpi), compress_level=2)
    files.write_bytes(path, stream.getvalue())
