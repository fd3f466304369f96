"""Every command but build, on a small and a large input.

Each is timed as a whole process, and again inside this one with the libraries loaded, which is what its function costs
in a notebook. A dictionary's index and other caches are warm by then.
"""

import os
import shlex
import shutil
import time
from contextlib import chdir

from click.testing import CliRunner
from processes import FRAMEKIT, measure

from framekit.cli import main

TEI, MLEXT = "data/dictionaries/tei", "data/typology/mlext"
FRENCH = f"--to fr --dictionary {TEI}/rus-fra.tei.xz --dictionary {TEI}/fra-rus.tei.xz"
ALIGN = "--dictionary data/affinity/muse --concepts data/affinity/northeuralex"
CASES = {
    "questionnaire": ("острый --lang ru -o small.tsv", "большой маленький --model ru -o large.tsv"),
    "evaluate": (f"small.tsv --gold {MLEXT}/sharp_markup.tsv",),
    "collocates": ("острый --lang ru", "большой --model ru"),
    "concordance": ("колючий куст --model ru", "сказать --model ru -n 1000"),
    "neighbours": ("острый --lang ru", "острый --model ru"),
    "suggest": ("острый --lang ru", "острый колючий --model ru"),
    "export": ("--lang ru -o small.vec", "--model ru -o large.vec"),
    "translate": (f"small.tsv {FRENCH} -o small-fr.tsv", f"large.tsv {FRENCH} --model fr -o large-fr.tsv"),
    "fill": ("small-fr.tsv --lang fr --json", "large-fr.tsv --model fr --json"),
    "correlate": (f"{MLEXT}/sharp_direct.tsv --lang ru", f"{MLEXT}/sharp_microframes.tsv --model ru"),
    "grid": (
        f"{MLEXT}/smooth_direct.tsv --counts data/thesis/smooth_words.dm",
        f"{MLEXT}/smooth_direct.tsv --model ru",
    ),
    "table": (f"{MLEXT}/thick.tsv", f"{MLEXT}/raw/qualities_db.tsv --field острый"),
    "lattice": (f"{MLEXT}/thick.tsv -o small.svg", "data/typology/classic/microroles.tsv -o large.svg"),
    "map": (f"{MLEXT}/thick.tsv -o small.svg", "data/typology/classic/ditransitives.tsv -o large.svg"),
    "systems": (f"{MLEXT}/thick.tsv", f"{MLEXT}/sharp.tsv"),
    "gaps": (f"{MLEXT}/thick.tsv", f"{MLEXT}/sharp.tsv"),
    "ask": ("small-fr.tsv -o out/form.html", "large-fr.tsv -o out/form.xlsx"),
    "answers": (f"{MLEXT}/raw/questionnaire_sharp_fr.xlsx",),
    "align": (f"en=starter fr=starter {ALIGN} -o small.space", f"en ru fr {ALIGN} -o large.space"),
    "affinity": ("data/affinity/northeuralex --space small.space", "data/affinity/northeuralex --space large.space"),
    "demo": ("-o out/demo",),
}


def time_commands(data, work):
    folder = work / "commands"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / "data").symlink_to(data.resolve())
    os.environ["FRAMEKIT_CACHE"] = str(folder / "cache")
    with chdir(folder):
        for language in ("ru", "en", "fr"):
            cost = measure([*FRAMEKIT, "build", f"data/corpora/{language}", "--lang", language, "-o", language])
            print(f"  build {language:15}{cost}")
        for command, inputs in CASES.items():
            for size, line in zip(("small", "large"), inputs, strict=False):
                arguments = [command, *shlex.split(line)]
                cost = measure([*FRAMEKIT, *arguments], before=_clear)
                print(f"  {command:14} {size} {cost} {_in_process(arguments):7.2f} s in Python", flush=True)


def _clear():
    shutil.rmtree("out", ignore_errors=True)


def _in_process(arguments):
    for _ in range(2):
        _clear()
        start = time.perf_counter()
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
    return time.perf_counter() - start
