"""The width of a figure on the page, as people write it."""

import re

from framekit.errors import FramekitError

_POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72.0, "pt": 1.0, "см": 72 / 2.54, "мм": 72 / 25.4}
_NARROWEST, _WIDEST = 5, 200  # centimetres


def width_in_points(width: str) -> float:
    """Return a width such as ``12cm``, ``85 mm``, ``4.5in`` or ``345pt`` in points, of which an inch has 72.

    >>> width_in_points("4,5 in"), round(width_in_points("12cm"))
    (324.0, 340)
    """
    parts = re.fullmatch(rf"(\d*[.,]?\d+) ?({'|'.join(_POINTS)})", str(width).strip().lower())
    if not parts:
        raise FramekitError(f"{width!r} is not a width. Give a number and cm, mm, in or pt, as in 12cm.")
    points = float(parts[1].replace(",", ".")) * _POINTS[parts[2]]
    if not _NARROWEST <= round(points / _POINTS["cm"], 6) <= _WIDEST:
        raise FramekitError(f"A figure cannot be {width} wide. Give between {_NARROWEST}cm and {_WIDEST}cm.")
    return points
