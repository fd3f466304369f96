from pathlib import Path

import click

from framekit.cli._shared import EXISTING, Output


@click.command()
@click.argument("questionnaire", type=EXISTING)
@click.option(
    "-o",
    "--output",
    "outputs",
    type=Output(".html", ".xlsx"),
    multiple=True,
    required=True,
    help="A form (.html) or a workbook (.xlsx). May be repeated.",
)
@click.option("--lang", "language", help="The speakers' language.  [default: the questionnaire's]")
@click.option("--word", "words", multiple=True, help="A word of their language to ask about. May be repeated.")
@click.option("--contact", type=EXISTING, help="Show the questions in the language of this translation.")
@click.option("--gaps", type=EXISTING, help="Ask only about these cells, as framekit gaps saves them.")
@click.option("--wording", type=EXISTING, help="Your own instructions and buttons: the columns key and text.")
def command(
    questionnaire: Path,
    outputs: tuple[Path, ...],
    language: str | None,
    words: tuple[str, ...],
    contact: Path | None,
    gaps: Path | None,
    wording: Path | None,
) -> None:
    """Write an offline form or a workbook for speakers.

    QUESTIONNAIRE may be translated. If --lang names another language, the questionnaire's is the contact language.
    """
    from framekit.speakers import plan_interview, read_gaps, write_interview
    from framekit.translation import read_translation

    interview = plan_interview(
        read_translation(questionnaire),
        language=language,
        contact=read_translation(contact) if contact else None,
        words=words,
        gaps=read_gaps(gaps) if gaps else None,
        wording=wording,
    )
    asked = f"words: {', '.join(interview.words)}" if interview.words else "the speakers supply the words"
    for output in outputs:
        write_interview(interview, output)
        click.echo(f"{output}: {len(interview.questions)} questions for speakers of {interview.language}; {asked}.")
