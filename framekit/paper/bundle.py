"""Everything that a paper takes from a study, in one folder."""

import shutil
import tempfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from framekit import files
from framekit.core.table import Table
from framekit.errors import FramekitError, MissingExtraError
from framekit.files import StrPath
from framekit.files.places import PRIVATE
from framekit.paper.appendix import questionnaire_layout, translated
from framekit.paper.compiling import compile_tex
from framekit.paper.edition import Edition, is_zip
from framekit.paper.figures import Picture, write_as, write_svgs
from framekit.paper.method import Method
from framekit.paper.references import References
from framekit.paper.rerun import sharing_of, write_rerun
from framekit.progress import log
from framekit.study.folder import digest
from framekit.study.plan import Study, results_folder
from framekit.study.run import StudyResult, run_study
from framekit.study.steps import collected_notes
from framekit.study.study_file import read_study
from framekit.table import write_table
from framekit.table.typeset.answers import answers_layout, write_layout
from framekit.table.typeset.examples import chosen_examples, examples_source
from framekit.table.typeset.latex import compilable, escaped, preamble
from framekit.table.typeset.layout import Layout
from framekit.table.typeset.wording import Wording
from framekit.widths import width_in_points

_README = """\
This folder was written by framekit bundle, and holds no speaker's name.

main.tex        takes in all the rest. Compile it with xelatex, bibtex, and xelatex twice more.
method.tex      a paragraph of method with the study's counts; its sources are in references.bib
figures/        PDF for LaTeX, PNG for Word and SVG for editing; their captions are in main.tex
tables/         the answers by frame and by context, and the questionnaire, for LaTeX and Word
examples.tex    a sentence for each word and frame, if the study has any
data/           the table (.xlsx for Excel, .tsv for programs), the map's edges{cldf}
rerun/          the study file, decisions, speakers' answers and chat replies. To run it again:
                pip install -r rerun/versions.txt
                framekit study rerun/study.toml
"""


@dataclass(frozen=True)
class Bundle:
    """A bundle's ``folder`` and ``files``; its ``pdf``, if that could be made; and ``notes`` on what it lacks.

    Of a zip, ``folder`` is the archive, and the other paths lead into it.
    """

    folder: Path
    files: list[Path]
    pdf: Path | None
    notes: list[str]


def write_bundle(
    study: Study | StrPath,
    output: StrPath | None = None,
    *,
    results: StrPath | None = None,
    width: str = "12cm",
    glosses: Mapping[str, str] | None = None,
    transliterate: bool = False,
    chat: bool = True,
    pdf: bool = True,
) -> Bundle:
    """Bring a study up to date, and write its figures, tables, examples, references, method and data for a paper.

    ``output`` is a folder, by default ``NAME-paper``, or a ``.zip``. ``results`` is the study's folder if that is not
    the usual one. ``width`` is that of the paper's text. Where XeLaTeX is installed, ``pdf`` compiles it all.
    """
    points = width_in_points(width)
    study = study if isinstance(study, Study) else read_study(study)
    study = study if chat else replace(study, chat={})
    folder = Path(output) if output else study.path.with_name(f"{study.path.stem}-paper")
    files.check_output(folder, folder=not is_zip(folder))
    home = results_folder(study, results).resolve()
    if home.is_relative_to(folder.resolve()) or study.path.resolve().is_relative_to(folder.resolve()):
        raise FramekitError("The study's own files, with their names, would be inside it. Choose another.", path=folder)
    result = run_study(study, results)
    if not result.table.rows:
        raise FramekitError("The study has no answers so far. Add a corpus, or speakers' answers.", path=study.path)
    sharing = sharing_of(result)
    wording = Wording(_glosses(study, result) | dict(glosses or {}), transliterate=transliterate)
    log.info("Writing the bundle")
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as aside:
        # Files under a folder of this name are written plainly, with no backups.
        work, table = Path(scratch, PRIVATE), sharing.table(result.table)
        edition = Edition(work, folder, home / PRIVATE)
        with collected_notes() as notes:
            found, figures = write_svgs(table, study, result, width, work)
            references, world = References(), any(one.svg.stem == "world" for one in figures)
            cldf = _write_cldf(table, work)
            method = Method(study, result, table, references).paragraph(found, world=world, cldf=cldf)
            files.write_text(work / "method.tex", method)
            files.write_text(work / "references.bib", references.bibtex())
            layouts = _tables(table, result, wording, points, work)
            missing = write_rerun(study, result, sharing, work / "rerun")
            lacking = "\nThese inputs are not included. Put them into rerun/ first:\n" * bool(missing)
            readme = _README.format(cldf=", and a CLDF dataset" * cldf)
            files.write_text(work / "README.txt", readme + lacking + "".join(f"  {line}\n" for line in missing))
            files.write_text(work / "main.tex", _main(study.field, sharing.text(study.about), figures, points, work))
            with collected_notes() as lacks:
                write_as(".pdf", figures, edition, aside)
                compiling = aside.submit(_compile, edition) if pdf else None
                write_as(".png", figures, edition, aside)
                _for_office(table, layouts, edition)
                failure = compiling and compiling.result()
            for note in filter(None, [*lacks, failure]):
                log.warning(note)
        # A font that was lacking may be there next time.
        written = edition.publish(reusable=not lacks)
    for note in notes:
        log.warning(note)
    return Bundle(folder, written, next((one for one in written if one.name == "main.pdf"), None), notes)


def _glosses(study: Study, result: StudyResult) -> dict[str, str]:
    """Gloss the contexts, and the words that they were drafted from, in the study's language of glosses."""
    if not (translation := result.translations.get(study.glosses)):
        return {}
    sources = (word for language in study.sources if language.code != study.glosses for word in language.words)
    return {word: ", ".join(translation.translating(word)[:2]) for word in sources} | translated(translation)


def _compile(edition: Edition) -> str:
    """Make main.pdf, or say why not."""
    work = edition.work
    read = sorted(path for suffix in ("tex", "bib", "pdf") for path in work.rglob(f"[!.]*.{suffix}"))
    source = [digest(path.read_bytes()) for path in read], shutil.which("xelatex"), shutil.which("bibtex")
    try:
        if not edition.reuse(work / "main.pdf", source):
            files.write_bytes(work / "main.pdf", compile_tex(work / "main.tex"))
    except FramekitError as error:
        return f"main.pdf was not made, but all else was. {error}"
    return ""


def _tables(table: Table, result: StudyResult, wording: Wording, width: float, work: Path) -> dict[str, Layout]:
    layouts = {
        "frames": answers_layout(table.by_frame(), wording, width),
        "contexts": answers_layout(table, wording, width),
        "questionnaire": questionnaire_layout(table, result.translations, wording, width),
    }
    for name, layout in layouts.items():
        write_layout(layout, work / "tables" / f"{name}.tex")
    if examples := chosen_examples(table):
        files.write_text(work / "examples.tex", compilable(examples_source(examples, wording)))
    else:
        log.warning("There are no examples, as no answer has a sentence. Give a language a corpus.")
    return layouts


def _for_office(table: Table, layouts: Mapping[str, Layout], edition: Edition) -> None:
    for name, layout in layouts.items():
        if not edition.reuse(path := edition.work / "tables" / f"{name}.docx", layout):
            write_layout(layout, path)
    for suffix in (".tsv", ".xlsx"):
        write_table(table, edition.work / "data" / f"table{suffix}")


def _write_cldf(table: Table, work: Path) -> bool:
    try:
        write_table(table, work / "data" / "cldf" / "Wordlist-metadata.json")
    except MissingExtraError as error:
        log.warning(f"The CLDF dataset is left out. {error}")
        return False
    return True


def _main(field: str, about: str, figures: list[Picture], width: float, work: Path) -> str:
    lines = [escaped(about), r"\section{Method}", r"\input{method}", r"\section{Results}", r"\input{tables/frames}"]
    for svg, caption, _ in figures:
        lines += [
            r"\begin{figure}[!htp]\centering",
            rf"\includegraphics[width=\linewidth,height=0.85\textheight,keepaspectratio]{{figures/{svg.stem}.pdf}}",
            rf"\caption{{{escaped(caption)}}}",
            r"\end{figure}",
        ]
    lines += [r"\clearpage", *[r"\section{Examples}", r"\input{examples}"] * (work / "examples.tex").exists()]
    lines += [r"\bibliographystyle{unsrt}", r"\bibliography{references}", r"\clearpage\appendix"]
    lines += [r"\section{Questionnaire}", r"\input{tables/questionnaire}"]
    lines += [r"\clearpage\section{Answers by context}", r"\input{tables/contexts}"]
    title = rf"\section*{{The field ‘{escaped(field)}’}}"
    texts = (path.read_text("utf-8") for pattern in ("*.tex", "*.bib") for path in sorted(work.rglob(pattern)))
    page = f"paperwidth={max(width + 114, 595):.0f}bp,paperheight={max(1.5 * width + 114, 842):.0f}bp"
    head = [
        r"\documentclass{article}",
        rf"\usepackage[{page},textwidth={width:.2f}bp,vmargin=2cm,includefoot]{{geometry}}",
        preamble("\n".join([title, *lines, *texts])),
        r"\sloppy",
    ]
    return "\n".join([*head, r"\begin{document}", title, *lines, r"\end{document}", ""])
