"""Geographic and climate distance between languages. A place is a latitude and a longitude, or two NaN."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from framekit.affinity.columns import LANGUAGE, cell, named_records
from framekit.affinity.statistics import Floats
from framekit.core.language import language_code
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.progress import log
from framekit.table.language_columns import LATITUDE, LONGITUDE, coordinates

EARTH_RADIUS_KM = 6371.0088
_FAR_KM = 500
#: Columns that have digits, but measure nothing.
_LABELS = ("id", "#", "№", "no", "number", "index", "glottocode", "glotto_code")


def great_circle(places: Floats, others: Floats) -> Floats:
    """Return the kilometres from each of ``places`` to each of ``others``, by the haversine formula.

    >>> great_circle(np.array([[0.0, 179.5]]), np.array([[0.0, -179.5]])).round()
    array([[111.]])
    """
    one, other = np.radians(places)[:, None], np.radians(others)[None]
    halves = np.sin((one - other) / 2) ** 2
    haversine = halves[..., 0] + np.cos(one[..., 0]) * np.cos(other[..., 0]) * halves[..., 1]
    return 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(np.minimum(haversine, 1)))


def read_places(path: StrPath) -> dict[str, tuple[float, float]]:
    """Read a table with the columns language, latitude and longitude."""
    records = named_records(path, LANGUAGE, LATITUDE, LONGITUDE)
    return {language_code(cell(row, LANGUAGE)): place for row in records if (place := coordinates(row))}


def climate_distances(path: StrPath, languages: Sequence[str], places: Floats) -> Floats:
    """Return Euclidean distances between climates, each variable scaled by its spread among the languages.

    The table has a row a language, or a row a grid cell, of which the nearest is taken.
    """
    records = named_records(path, (*LATITUDE, *LANGUAGE))
    keys = {*LANGUAGE, *LATITUDE, *LONGITUDE, *_LABELS}
    # Text columns, such as the Köppen class, are no variables.
    variables = [n for n in records[0] if n not in keys and any(r[n].lstrip("-−+.,")[:1].isdigit() for r in records)]
    if not variables:
        raise FramekitError("The table has no column of numbers, such as temperature or precipitation.", path=path)
    records = [record for record in records if all(record[name] not in ("", "NA") for name in variables)]
    if records and {*records[0]} & {*LANGUAGE}:
        named = {language_code(cell(record, LANGUAGE)): record for record in records}
        chosen = [named.get(language) for language in languages]
    else:
        cells = [(place, record) for record in records if (place := coordinates(record))]
        if not cells:
            raise FramekitError("No row has a latitude, a longitude and all the variables.", path=path)
        grid, chosen = np.array([place for place, _ in cells]), []
        for language, place in zip(languages, places, strict=True):
            away = great_circle(place[None], grid)[0]
            chosen.append(cells[away.argmin()][1] if np.isfinite(place).all() else None)
            if away.min() > _FAR_KM:
                log.warning(f"{path}: the nearest cell to {language} is {away.min():,.0f} km away.")
    if not any(chosen):
        raise FramekitError("No language has a climate here. Name them, or give their --places.", path=path)
    values = np.array([[record.number(name) if record else np.nan for name in variables] for record in chosen], float)
    if np.isinf(values).any():
        raise FramekitError("A value is infinite. Correct it, or leave its cell empty.", path=path)
    spread = np.nanstd(values, axis=0)
    values /= np.where(spread > 0, spread, 1)
    return cdist(values, values)
