from pathlib import Path
from typing import TYPE_CHECKING

import click

from framekit.cli._shared import PATH, json_option, print_table
from framekit.cli.study import finish, open_option

if TYPE_CHECKING:
    from framekit.study import StudyResult


@click.command()
@click.option("-o", "--output", type=PATH, default="framekit-demo", help="The folder for the results.")
@open_option
@json_option
def command(output: Path, show: bool, as_json: bool) -> None:
    """Study 'sharp' in four languages, with no download."""
    from framekit.study import run_demo

    result = run_demo(output)
    if not as_json:
        _print(result)
    finish(result, show, as_json)


def _print(result: "StudyResult") -> None:
    """Print the questionnaire, with each other language's noun and the words that take it."""
    from framekit.language_codes import language_name

    table, source = result.table, language_name(result.questionnaire.language)
    languages = [language for language in table.languages if language != source]

    def phrase(language: str, name: str) -> str:
        cells = {one.form: table.cell(one, name) for one in table.lexemes if one.language == language}
        noun = next((cell.translation for cell in cells.values() if cell.translation), "")
        words = [form for form, cell in cells.items() if cell.answer and cell.basis != "inferred"]
        words += [f"({form})" for form, cell in cells.items() if cell.answer and cell.basis == "inferred"]
        return f"{noun}: {', '.join(words) or '?'}" if noun else ""

    rows: list[list[object]] = []
    for contexts in result.questionnaire.clusters().values():
        rows += [[one.phrase or one.name, *(phrase(language, one.name) for language in languages)] for one in contexts]
        rows.append([])
    click.echo()
    print_table([source, *languages], rows)
    click.echo("\nEach block is a frame. After a noun stand the words found with it, and in brackets those inferred.")
