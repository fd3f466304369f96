from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from framekit.cli._compare import compare_options, print_comparison
from framekit.cli._shared import EXISTING, json_option, print_json, print_table, seed_option, width_option
from framekit.cli._table import by_frame_option, colour_option, outputs_option, save_drawing, table_options

if TYPE_CHECKING:
    from framekit.core.table import Table

_TABLES = (".tsv", ".csv", ".xlsx", ".graphml")
_PICTURES = (".svg", ".png", ".pdf", ".dot")


@click.command()
@table_options
@outputs_option(f"A picture ({', '.join(_PICTURES)}) or the edges ({', '.join(_TABLES)}).", _PICTURES + _TABLES)
@click.option("--check", type=EXISTING, help="Test this map (columns source and target) instead of finding one.")
@click.option(
    "--seconds",
    type=click.FloatRange(min=0),
    default=10,
    help="Budget of work, counted and not timed. Raise it if the minimum is not proved, or for more resamples.",
)
@click.option(
    "--resamples", type=click.IntRange(min=0), default=200, help="Draws of languages behind an edge's support."
)
@click.option(
    "--through-unknown/--no-through-unknown",
    default=True,
    help="Let a lexeme be connected by way of its unknown cells.",
)
@click.option(
    "--panels/--no-panels",
    default=True,
    help="Draw each language's lexemes as outlines: under the map, or with --width in files beside it.",
)
@click.option(
    "--highlight", metavar="LANGUAGE", multiple=True, help="Draw a panel for this language only. May be repeated."
)
@compare_options
@width_option
@colour_option
@by_frame_option
@seed_option
@json_option
def command(
    table: "Table",
    outputs: tuple[Path, ...],
    check: Path | None,
    seconds: float,
    resamples: int,
    through_unknown: bool,
    panels: bool,
    highlight: tuple[str, ...],
    compare: str | None,
    min_families: int,
    comparison: Path | None,
    width: str | None,
    colour: Path | None,
    by_frame: bool,
    seed: int,
    as_json: bool,
) -> None:
    """Find the smallest semantic map, or check your own."""
    from framekit.core.names import choose_languages
    from framekit.maps import check_map, infer_map, read_edges, write_map
    from framekit.maps.compare import compare_map, write_comparison
    from framekit.maps.networks import read_network
    from framekit.table.formats import read_frame_values

    choose_languages(highlight, table.languages)
    values = read_frame_values(colour) if colour else None
    if comparison and not compare:
        raise click.UsageError("--comparison needs --compare.")
    network = read_network(compare) if compare else None
    reading: dict[str, Any] = {"through_unknown": through_unknown, "by_frame": by_frame}
    if check:
        found = check_map(table, read_edges(check), **reading)
    else:
        found = infer_map(table, seconds=seconds, resamples=resamples, seed=seed, **reading)
    compared = compare_map(found, network, min_families=min_families) if network else None
    if compared and comparison:
        write_comparison(compared, comparison)
    drawing = None
    for output in outputs:
        if output.suffix.lower() in _TABLES:
            write_map(found, output)
        else:
            from framekit.render.semantic_map import draw_map

            drawing = drawing or draw_map(found, panels=highlight or panels, colour=values, seed=seed, width=width)
            save_drawing(drawing, output)
    if as_json:
        print_json(found.summary() | ({"comparison": compared.summary()} if compared else {}))
        return
    click.echo(found.verdict())
    if found.bound is not None and (not found.minimal or any(edge.status == "undecided" for edge in found.edges)):
        click.echo(f"To search further, give --seconds {max(10 * seconds, 10):g}.")
    if found.edges:
        support = f"support ({found.resampled})" if found.resamples else ""
        counts = ["lexemes", "families"] if table.families else ["lexemes"]
        rows = (
            [*edge[:3], *(getattr(edge, n) for n in counts), _percent(edge.share), _percent(edge.support)]
            for edge in found.edges
        )
        share = "share of maps" if any(edge.share for edge in found.edges) else ""
        print_table(["source", "target", "status", *counts, share, support], rows)
    for lexeme, pieces in found.violations.items():
        click.echo(f"{lexeme} falls into {len(pieces)} pieces: {' | '.join('; '.join(piece) for piece in pieces)}")
    if compared:
        print_comparison(compared)


def _percent(share: float | None) -> str | None:
    return None if share is None else f"{share:.0%}"
