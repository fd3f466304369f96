"""Translation and filling of 'sharp' against the Moscow Lexical Typology Group's answers in three languages.

    FRAMEKIT_TEST_DATA=... python tests/benchmarks/translation.py [MODELS] [OPTIONS]

MODELS is a folder with the models ru, en, fr and de; without it the starter models are used.
"""

import argparse
import logging
import os
import re
from collections import Counter
from pathlib import Path

from framekit.model.model import Model
from framekit.questionnaire import Context, Questionnaire
from framekit.table import read_table
from framekit.table.sheets import read_records, read_sheets
from framekit.text import fold
from framekit.translation import ParallelCorpus, fill, open_dictionaries, translate

DATA = Path(os.environ["FRAMEKIT_TEST_DATA"])
MLEXT, TEI = DATA / "typology/mlext", DATA / "dictionaries/tei"
LANGUAGES = {"en": "eng", "fr": "fra", "de": "deu"}
# Slips in the workbooks.
SLIPS = {"stricknade": "stricknadel", "batôn": "bâton"}


def sharp_questionnaire(meaning):
    rows = [row for row in read_records(MLEXT / "sharp_frames.tsv", ["context"]) if row["meaning"] == meaning]
    rows = [row for row in rows if row["context"].startswith(("острый", "колючий"))]
    contexts = (
        Context(row["frame"], *row["context"].split("_"), meaning=meaning, language="ru", relation="modifier")
        for row in rows
    )
    return Questionnaire(tuple(contexts))


def gold(language, questionnaire):
    """Return each context's nouns, and the answer for each lexeme and context."""
    sheet = read_sheets(MLEXT / f"raw/questionnaire_sharp_{language}.xlsx")[0]
    names = {(c.predicate[:3], fold(c.noun), c.cluster): c.name for c in questionnaire.contexts}
    nouns, answers = {}, {}
    for _, (lexeme, _, phrase, noun, frame, *_) in sheet.rows[1:]:
        words = fold(phrase).split()
        if words[1:] and (name := names.get((words[0][:3], words[1], frame))):
            # A cell that repeats the Russian is no translation.
            if noun and not re.search("[а-я]", noun):
                nouns.setdefault(name, set()).add(SLIPS.get(fold(noun), fold(noun)))
            if lexeme:
                answers[lexeme.lstrip("- "), name] = not lexeme.startswith("-")
    return nouns, answers


def tally(answers, given):
    """Count the gold cells by (gold answer, given answer). A lexeme that was not found has no answers."""
    return Counter((right, given(lexeme, name)) for (lexeme, name), right in answers.items())


def scores(counts):
    hits, said_yes = counts[True, True], counts[True, True] + counts[False, True]
    gold_yes = hits + counts[True, False] + counts[True, None]
    answered = counts.total() - counts[True, None] - counts[False, None]
    return (
        f"precision {hits / max(said_yes, 1):.2f} ({hits}/{said_yes})  "
        f"recall {hits / gold_yes:.2f} ({hits}/{gold_yes})  "
        f"F {2 * hits / (said_yes + gold_yes):.2f}  coverage {answered / counts.total():.2f}  "
        f"no right {counts[False, False]}/{counts[False, False] + counts[True, False]}"
    )


def smooth_in_russian(model):
    """A check on another field, with no translation: the Russian words for 'smooth', from their own corpus."""
    table = read_table(MLEXT / "smooth_direct.tsv").select(languages=["русский"])
    frames = {row.cells[0]: row.cells[1] for row in read_sheets(DATA / "thesis/smooth_markup.txt")[0].rows}
    contexts = (Context(frames.get(c.name, c.name), *c.name.split("_"), language="ru") for c in table.contexts)
    questionnaire = Questionnaire(tuple(contexts))
    answers = {(lexeme.form, name): cell.answer for lexeme, name, cell in table.cells() if cell.answer is not None}
    print(f"smooth all yes  {scores(tally(answers, lambda *_: True))}")
    for preset in ("thesis", "default"):
        cells = {
            (word.form, name): cell.answer for word, name, cell in fill(questionnaire, model, preset=preset).cells()
        }
        print(f"smooth {preset:8} {scores(tally(answers, lambda *key, cells=cells: cells.get(key)))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="?", type=Path)
    parser.add_argument("--pair", action="store_true", help="only the dictionaries from and into Russian")
    parser.add_argument("--parallel", action="store_true", help="add the Bible as a parallel corpus")
    parser.add_argument("--no-lexicon", dest="lexicon", action="store_false", help="without framekit's own nouns")
    parser.add_argument("--show", action="store_true", help="list the default's mistakes")
    parser.add_argument("--meaning", choices=["direct", "figurative"], default="direct")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    questionnaire, totals = sharp_questionnaire(options.meaning), {}
    for language, code in LANGUAGES.items():
        model = Model(options.models / language) if options.models else Model.starter(language)
        pair = [TEI / f"rus-{code}.tei.xz", TEI / f"{code}-rus.tei.xz"]
        bible = [DATA / f"corpora/parallel/bible/{side}.txt.xz" for side in ("ru", language)]
        parallel = [ParallelCorpus(*bible)] if options.parallel else []
        sources = [*open_dictionaries(pair if options.pair else [*pair, TEI]), *parallel]
        nouns, answers = gold(language, questionnaire)
        results = {"all yes": tally(answers, lambda *_: True)}
        for label, preset, own in (
            ("thesis", "thesis", None),
            ("no model", "default", None),
            ("default", "default", model),
        ):
            translation = translate(questionnaire, language, sources, model=own, preset=preset, lexicon=options.lexicon)
            ranked = {c.context.name: [fold(w) for w in (c.word, *c.alternatives) if w] for c in translation.nouns}
            first = sum(fold(c.word) in nouns.get(c.context.name, ()) for c in translation.nouns)
            missed = [name for name in nouns if nouns[name].isdisjoint(ranked[name][:3])]
            print(
                f"{language} {label:8} nouns first {first}/{len(nouns)}, "
                f"in three {len(nouns) - len(missed)}/{len(nouns)} "
                f"({1 - len(missed) / len(nouns):.0%}); {', '.join(translation.predicates)}"
            )
            if label == "no model":
                continue
            cells = {}
            if translation.predicates:
                table = fill(translation, model, parallel=parallel, preset=preset)
                cells = {(lexeme.form, name): cell for lexeme, name, cell in table.cells()}
            results[label] = tally(answers, lambda *key, cells=cells: cells[key].answer if key in cells else None)
        if options.show:
            print(*(f"    {name}: {nouns[name]}, not {ranked[name]}" for name in missed), sep="\n")
            for key, right in answers.items():
                if key in cells and bool(cells[key].answer) != right:
                    print("   ", *key, right, cells[key].translation, cells[key].answer, cells[key].comment)
        for label, counts in results.items():
            print(f"{language} {label:8} {scores(counts)}")
            totals[label] = totals.get(label, Counter()) + counts
    for label, counts in totals.items():
        print(f"all {label:8} {scores(counts)}")
    smooth_in_russian(Model(options.models / "ru") if options.models else Model.starter("ru"))


if __name__ == "__main__":
    main()
