"""A folder with all the tables and pictures of a study of affinity."""

from collections.abc import Sequence
from pathlib import Path

from framekit.affinity.tables import Results, write_results
from framekit.errors import FramekitError, check_choice
from framekit.files import StrPath
from framekit.render.affinity_concepts import draw_forms, draw_groups, draw_kinship
from framekit.render.affinity_languages import draw_languages, draw_partials
from framekit.render.figures import save_figure

_PAPER_CONCEPTS = ("daughter", "edge")


def write_affinity_report(
    results: Results, folder: StrPath, *, show: Sequence[str] = (), picture_format: str = "svg"
) -> None:
    """Write the tables and figures that there are data for.

    The forms of the concepts in ``show`` are drawn: by default the paper's two, or the highest and the lowest.
    """
    check_choice("picture format", picture_format, ("svg", "png", "pdf"))
    folder, affinity = Path(folder), results.affinity
    if folder.is_file():
        raise FramekitError("The results go into a folder, and this is a file. Choose another name.", path=folder)
    if not show and all(affinity.find(name) is not None for name in _PAPER_CONCEPTS):
        show = _PAPER_CONCEPTS
    show = show or [affinity.concepts[row].id for row in (affinity.excess.argmax(), affinity.excess.argmin())]
    figures = {
        "figure2_forms": draw_forms(affinity, show),
        "figure3_kinship": draw_kinship(affinity),
        "figure4_partial_correlations": results.languages and draw_partials(results.languages),
        "domains": draw_groups(domains) if (domains := affinity.by_domain()) else None,
        "parts_of_speech": draw_groups(parts) if (parts := affinity.by_pos()) else None,
        "languages": draw_languages(affinity),
    }
    # What an earlier run wrote under the same name must not pass for a result of this one.
    for name, rows in results.tables().items():
        if rows:
            write_results(folder / f"{name}.tsv", rows)
        else:
            (folder / f"{name}.tsv").unlink(missing_ok=True)
    for name, figure in figures.items():
        if figure:
            save_figure(figure, folder / f"{name}.{picture_format}")
        else:
            (folder / f"{name}.{picture_format}").unlink(missing_ok=True)
