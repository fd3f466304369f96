"""Every command but build, fetch and open: on a small input, on a large one, and at ten times the usual size.

FRAMEKIT_TEST_DATA=... python tests/benchmarks/commands.py WORK [COMMAND]...

Each is timed as a whole process, and again inside this one with the libraries loaded and the caches warm, which is what
its function costs in a notebook. WORK keeps the models, and the files that later commands read.
"""

import os
import shlex
import shutil
import sys
import time
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

import numpy as np
from click.testing import CliRunner
from processes import FRAMEKIT, measure

from framekit import Evidence, Lexeme, Table, read_table, write_table
from framekit.cli import main
from framekit.table.sheets import read_records

TEI, MLEXT = "data/dictionaries/tei", "data/typology/mlext"
WORDS, PARALLEL, UD = "data/affinity/northeuralex", "data/corpora/parallel", "data/corpora/ud"
FRENCH = f"--to fr --dictionary {TEI}/rus-fra.tei.xz --dictionary {TEI}/fra-rus.tei.xz"
ALIGN = f"--dictionary data/affinity/muse --concepts {WORDS}"
SIZES, TABLES = ("small", "large", "tenfold"), (f"{MLEXT}/thick.tsv", f"{MLEXT}/falling.tsv", "table.tsv")
PHRASES = (f"{MLEXT}/smooth_direct.tsv", f"{MLEXT}/sharp_microframes.tsv", "table.tsv")
MODELS = ("--lang ru", "--model ru", "--model ru")


def each(line, *columns):
    """Return a line for each size: ``{size}`` is its name, and ``{0}`` its item of the first column."""
    return [line.format(*items, size=size) for size, *items in zip(SIZES, *columns, strict=False)]


CASES = {
    "questionnaire": each("{0} {1} -o {size}.tsv", ("острый", "падать/упасть", "большой старый --length 500"), MODELS),
    "evaluate": [f"small.tsv --gold {MLEXT}/sharp_markup.tsv"],
    "collocates": each("{0} {1}", ("острый", "большой", "сказать -n 1000"), MODELS),
    "concordance": each("{0} --model ru", ("колючий куст", "падать", "сказать -n 1000")),
    "neighbours": each("острый {0} -n {1}", MODELS, (20, 20, 1000)),
    "suggest": each("{0} {1}", ("острый", "падать рухнуть"), MODELS),
    "export": each("{0} -o out/{1}", MODELS, ("a.vec", "a.vec", "a.sm --raw")),
    "starter": ["--model ru -o out/starter"],
    "learn": each("{0} --treebank " + UD + "/{0}_pud-ud-test.conllu.xz", ("fi",)),
    "translate": each(f"{{size}}.tsv {FRENCH} {{0}} -o {{size}}-fr.tsv", ("", "--model fr", "--model fr")),
    "fill": each("{size}-fr.tsv {0} -o {size}-filled.tsv", ("--lang fr", "--model fr", "--model fr")),
    "fill by chat": each("{size}.tsv --lang Estonian --chat out/chat -o out/a.tsv"),
    "ask": each("{size}-fr.tsv -o out/form.html -o out/form.xlsx"),
    "answers": each("{0}", (f"{MLEXT}/raw/questionnaire_sharp_fr.xlsx", TABLES[1], "speakers --table table.tsv")),
    "table": each("{0}", (TABLES[0], f"{MLEXT}/raw/qualities_db.tsv --field острый", TABLES[2])),
    **{
        f"table to {suffix}": each(f"{{0}} -o out/table.{suffix}", TABLES)
        for suffix in ("tsv", "xlsx", "xlsx --wide", "cxt", "json", "tex", "docx")
    },
    "table to examples": ["large-filled.tsv --examples out/examples.tex"],
    "languages": each("{0}", TABLES),
    "concepts": each("{0} -o out/concepts.tsv", TABLES),
    "frames": each("{0} --shortest out/short.tsv", PHRASES),
    "correlate": each("{0} {1}", PHRASES, MODELS),
    "grid": each(
        PHRASES[0] + " {0}", ("--counts data/thesis/smooth_words.dm", "--model ru --weighting ppmi", "--model ru")
    ),
    "lattice": each("{0} -o out/a.svg --implications out/rules.tsv", TABLES),
    "map": each("{0} -o out/a.svg -o {size}-edges.tsv", TABLES),
    "map to check": each("{0} --check {size}-edges.tsv", TABLES),
    "map with a model": each("{0} --model ru", PHRASES),
    "map with clics": each("{0} --compare data/catalogues/clics4-colexifications.csv.zip", TABLES[:1]),
    "systems": each("{0}", TABLES),
    "gaps": each("{0}", (TABLES[0], f"{MLEXT}/sharp.tsv", TABLES[2])),
    "world": each("{0} -o out/a.svg", TABLES),
    "align": each(f"{{0}} {ALIGN} -o {{size}}.space", ("en=starter fr=starter", "en ru fr")),
    "affinity": each(WORDS + " --space {size}.space -o out/affinity", "ab"),
    "affinity of frames": each("frames {size}.tsv {size}-fr.tsv --space large.space"),
    "affinity of texts": each(
        "wordlist {0}/en.txt.xz {0}/fr.txt.xz -o out/a.tsv", (f"{PARALLEL}/{n}" for n in ("ntrex", "bible"))
    ),
    "init": ["out/wet.toml wet damp --lang en --to fr"],
    "demo": ["-o out/demo"],
    "study": ["study/falling.toml -o study/results"],
    "study again": ["study/falling.toml -o study/results"],
    "bundle": ["study/falling.toml --results study/results --no-pdf -o out/paper"],
}


def time_commands(data, work, only=(), *, in_python=True):
    (work / "commands").mkdir(parents=True, exist_ok=True)
    os.environ.update(dict.fromkeys(["FRAMEKIT_CACHE", "FRAMEKIT_DATA"], str(work.resolve() / "commands/cache")))
    with chdir(work / "commands"):
        _prepare(data)
        for name, lines in CASES.items():
            if only and name not in only and name.split()[0] not in only:
                continue
            print(f"  {name:22}", end="")
            for size, line in zip(SIZES, lines, strict=False):
                if size == "tenfold" and "table.tsv" in line and not Path("table.tsv").exists():
                    _write_tenfold_table()
                arguments = [name.split()[0], *shlex.split(line)]
                cost = measure([*FRAMEKIT, *arguments], before=_clear)
                inside = f" ({_in_process(arguments):5.2f})" if in_python else ""
                print(f" | {size} {cost.cpu:5.2f} s{inside} {cost.gigabytes:4.2f} GB", end="", flush=True)
            print()


def _prepare(data):
    for used in ("cache", "study"):
        shutil.rmtree(used, ignore_errors=True)
    shutil.copytree(Path(__file__).parents[2] / "questionnaires", "study")
    if not Path("data").exists():
        Path("data").symlink_to(data)
    for language in ("ru", "en", "fr"):
        if not Path(language).exists():
            measure([*FRAMEKIT, "build", f"data/corpora/{language}", "--lang", language, "-o", language])


def _write_tenfold_table():
    """Let 240 words of 80 languages divide 200 drafted contexts by frame, with slips and gaps, for ten speakers."""
    chance, contexts = np.random.default_rng(0), read_table("tenfold-filled.tsv").contexts[:200]
    languages = [record["name"] for record in read_records(f"{WORDS}/northeuralex-0.9-language-data.tsv", ["name"])]
    frames = np.unique([context.frame for context in contexts], return_inverse=True)[1]
    places, cells = chance.random((frames.max() + 1, 2))[frames], []
    for at in range(240):
        covered = (np.hypot(*(places - chance.random(2)).T) < 0.35) ^ (chance.random(len(contexts)) < 0.02)
        lexeme, speaker = Lexeme(languages[at // 3], f"word{at}"), f"speaker {at // 24}"
        known = np.flatnonzero(chance.random(frames.max() + 1)[frames] < 0.85)
        cells += [(lexeme, contexts[c].id, Evidence(bool(covered[c]), "speaker", source=speaker)) for c in known]
    write_table(Table.from_cells(contexts, cells), "table.tsv")
    Path("speakers").mkdir(exist_ok=True)
    for speaker in {cell.source for _, _, cell in cells}:
        write_table(Table.from_cells(contexts, [c for c in cells if c[2].source == speaker]), f"speakers/{speaker}.tsv")


def _clear():
    shutil.rmtree("out", ignore_errors=True)


def _in_process(arguments):
    for _ in range(2):
        _clear()
        start = time.process_time()
        # A notebook does not put off collecting garbage, as the command line does.
        with patch("framekit.cli.gc"), patch("framekit.cli.study.gc"):
            result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
    return time.process_time() - start


if __name__ == "__main__":
    time_commands(Path(os.environ["FRAMEKIT_TEST_DATA"]).resolve(), Path(sys.argv[1]), sys.argv[2:])
