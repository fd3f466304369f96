"""Derive the tables in framekit/data/cldr from Unicode's CLDR, as the package babel holds it.

python corpora/make_language_names.py
"""

import json
import lzma
import unicodedata
from collections import defaultdict
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from babel import Locale, localedata
from babel.core import get_cldr_version, get_global

from framekit.core.language import CLDR


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


if __name__ == "__main__":
    locales = {code: Locale(code) for code in sorted(localedata.locale_identifiers()) if "_" not in code}
    names = {code: dict(locale.languages) for code, locale in locales.items()}
    own_names = {code: locale.get_display_name() for code, locale in locales.items()}
    regions = defaultdict(set)
    for country, spoken in get_global("territory_languages").items():
        for tag, facts in spoken.items():
            if facts["official_status"]:
                regions[tag.partition("_")[0]].add(country)
    languages = {
        "cldr": get_cldr_version(),
        "names": {code: names[code] for code in ("ru", "en")},
        "aliases": {alias: code for alias, code in get_global("language_aliases").items() if "_" not in code},
        "scripts": {code: unicodedata.name(name[0], "?").split()[0] for code, name in own_names.items() if name},
        "regions": {code: sorted(countries) for code, countries in sorted(regions.items())},
    }
    (CLDR / "languages.json.xz").write_bytes(lzma.compress(as_json(languages)))
    # A form needs only one language's names, so each is packed alone.
    with ZipFile(CLDR / "names.zip", "w") as packed:
        for code in filter(names.get, names):
            packed.writestr(ZipInfo(f"{code}.json"), as_json(names[code]), ZIP_DEFLATED, compresslevel=9)
