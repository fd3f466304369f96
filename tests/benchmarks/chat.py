"""How well a chat model that sees only framekit's prompts fills the experts' cells and finds their frames.

FRAMEKIT_TEST_DATA=... python tests/benchmarks/chat.py FOLDER [--models MODELS] [--chat-url URL --chat-model NAME]

The first run writes prompts into FOLDER. Have them answered, and run it again. MODELS holds the models ru, en, fr and
de; without it the starter models are used, which have no sentences to check.
"""

import argparse
import os
from collections import defaultdict
from pathlib import Path

import numpy as np
from labelled_cells import MAIN, adjective

from framekit.chat import Chat
from framekit.core.context import Argument, Context
from framekit.core.language import language_code, language_name
from framekit.core.table import Table
from framekit.core.trust import doubts
from framekit.filling import fill
from framekit.model.model import Model
from framekit.model.phrase_lists import read_phrase_list
from framekit.questionnaire import Questionnaire, draft_questionnaire
from framekit.questionnaire.evaluation import adjusted_rand, frames_and_clusters, read_gold
from framekit.questionnaire.regrouping import regroup
from framekit.table.sheets import read_records
from framekit.text import fold
from framekit.translation.types import Choice, Translation

DATA = Path(os.environ["FRAMEKIT_TEST_DATA"])
MLEXT = DATA / "typology" / "mlext"
NAMES = {"kpv": "Izhma Komi"}


def filled(chat, models):
    """Return one table of all the languages, and the experts' answers for its cells."""
    groups, gold, tables = defaultdict(list), {}, []
    for row in read_records(MLEXT / "cells.tsv", ["situation"]):
        if row["language"] != "ru":
            groups[row["field"], row["language"]].append(row)
    for (field, code), rows in groups.items():
        name, contexts, nouns = NAMES.get(code, language_name(code)), {}, {}
        for row in rows:
            # In 'straight', the phrase and the frame have changed columns in all languages but Chinese.
            columns = ("frame", "situation") if field == "straight" and code != "zh" else ("situation", "frame")
            text, sense = (row[column].replace("_", " ") for column in columns)
            row["id"], predicate = f"{field} {code} {text} {row['noun']}", adjective(text)
            noun = Argument(" ".join(text.split()[1:]) or text, "modifier")
            contexts[row["id"]] = Context(
                row["id"], text=text, language="ru", predicate=predicate, arguments=(noun,), definition=sense
            )
            nouns[row["id"]] = row["noun"]
        items = Questionnaire(tuple(contexts.values())).members
        words = [Choice(word, translates=(MAIN.get(field, ""),)) for word in dict.fromkeys(r["word"] for r in rows)]
        translation = Translation(language_code(name), (*words, *(Choice(nouns[one.id], one) for one in items)))
        model = models(code) if code in ("en", "fr", "de") else None
        tables.append(fill(translation, model, language=name, chat=chat))
        lexemes = {lexeme.form: lexeme for lexeme in tables[-1].lexemes}
        gold |= {(lexemes[row["word"]], row["id"]): row["answer"] == "1" for row in rows}
    contexts = [context for table in tables for context in table.contexts]
    return Table.from_cells(contexts, (cell for table in tables for cell in table.cells())), gold


def f_score(said, gold):
    return 2 * sum(said[key] and gold[key] for key in gold) / sum(int(said[key]) + gold[key] for key in gold)


def show(title, answers, leanings, gold):
    right = [answers[key] == gold[key] for key in gold if answers[key] is not None]
    print(
        f"{title:28} {len(gold):5} cells, {len(right) / len(gold):.1%} answered, {np.mean(right):.1%} of them right, "
        f"F {f_score(leanings, gold):.3f} when all are forced"
    )


def crossed(own, gold):
    """Answer each language with thresholds chosen on the others: most answers at 94% right, and the best F."""
    grades, answers, leanings = {key: round(9 * cell.score) for key, cell in own.items()}, {}, {}
    for language in {key[0].language for key in gold}:
        rest = {key: said for key, said in gold.items() if key[0].language != language}
        marks = {
            (no, yes): [(grades[key] >= yes) == rest[key] for key in rest if not no < grades[key] < yes]
            for no in range(5)
            for yes in range(5, 10)
        }
        no, yes = max(marks, key=lambda pair: (np.mean(marks[pair]) >= 0.94) * len(marks[pair]))
        middle = max(range(1, 10), key=lambda at: f_score({key: grades[key] >= at for key in rest}, rest))
        for key in gold.keys() - rest.keys():
            answers[key], leanings[key] = None if no < grades[key] < yes else grades[key] >= yes, grades[key] >= middle
    return answers, leanings


def cells(table, gold):
    own = {key: next(e for e in table.evidence(*key) if e.basis == "chat" and e.score is not None) for key in gold}
    alone = (
        {key: cell.answer for key, cell in own.items()},
        {key: bool(cell.answer or cell.guess) for key, cell in own.items()},
    )
    show("The model alone", *alone, gold)
    for language in table.languages:
        show(f"  {language}", *alone, {key: said for key, said in gold.items() if key[0].language == language})
    show("Thresholds from the others", *crossed(own, gold), gold)
    stands = {key: table.cell(*key) for key in gold}
    answers = {key: cell.answer for key, cell in stands.items()}
    leanings = {key: bool(cell.guess if cell.answer is None else cell.answer) for key, cell in stands.items()}
    show("With the corpus's check", answers, leanings, gold)
    with_corpus = {key: said for key, said in gold.items() if key[0].language in ("English", "French", "German")}
    show("  en, fr, de: alone", *alone, with_corpus)
    show("  en, fr, de: checked", answers, leanings, with_corpus)
    first = [doubt[:2] for doubt in doubts(table) if doubt[:2] in gold][: len(gold) // 10]
    reviewed = {key: gold[key] for key in first}
    show("A tenth reviewed", answers | reviewed, leanings | reviewed, gold)


def frames(chat, model):
    golds = {field: read_gold(MLEXT / f"{field}_markup.tsv") for field in ("sharp", "thick", "straight")}
    markup = read_gold(DATA / "thesis" / "smooth_markup.txt")
    marked = map(fold, read_phrase_list(DATA / "thesis" / "smooth_marked_phrases.txt"))
    golds["smooth"] = {name: markup[name] for name in marked}
    scores = {}
    for field, gold in golds.items():
        draft = draft_questionnaire(model, only=gold)
        scores[field] = [adjusted_rand(*frames_and_clusters(one, gold)) for one in (draft, regroup(draft, chat))]
    return scores | {"mean": np.mean(list(scores.values()), axis=0)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--models", type=Path)
    parser.add_argument("--only", choices=["cells", "frames"])
    parser.add_argument("--chat-url")
    parser.add_argument("--chat-model")
    options = parser.parse_args()
    chat = Chat(options.folder, url=options.chat_url, model=options.chat_model)

    def models(code):
        return Model(options.models / code) if options.models else Model.starter(code)

    if options.only != "frames":
        table, gold = chat.consult(lambda: filled(chat, models))
        if not chat.pending:
            cells(table, gold)
    if options.only != "cells":
        scores = chat.consult(lambda: frames(chat, models("ru")))
        for field, (before, after) in () if chat.pending else scores.items():
            print(f"Adjusted Rand, {field:9} corpus {before:.3f}, chat {after:.3f}")


if __name__ == "__main__":
    main()
