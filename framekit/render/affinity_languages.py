"""Pictures of the distances between languages: a heat map with its tree, and partial correlations by domain."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from scipy.cluster.hierarchy import dendrogram, linkage
from scipy.spatial.distance import squareform

from framekit.affinity.explanations import RAW, LanguageFactors
from framekit.affinity.measures import Affinity
from framekit.core.language import language_name
from framekit.render.affinity_concepts import group_label
from framekit.render.colours import INK, MUTED, PALETTE
from framekit.render.figures import style

SIGNIFICANCE = 0.05


def draw_languages(affinity: Affinity, *, net: bool = True) -> Figure | None:
    """Draw SDist, by default less each language's offset, with its average-linkage tree; None if a pair lacks it."""
    size = len(affinity.languages)
    net = net and size > 3  # three distances are three offsets and nothing else
    distances = affinity.sdist(net=net)
    if not np.isfinite(distances).all():
        return None
    tree = linkage(np.maximum(squareform(distances, checks=False), 0), "average", optimal_ordering=True)
    tree[:, 2] -= 0.9 * tree[:, 2].min()  # the leaves' long stems would take up the whole picture
    with style():
        side = 2.6 + 0.2 * size
        figure = Figure(figsize=(side + 2.6, side), layout="constrained")
        branches, cells = figure.subplots(1, 2, width_ratios=(1.6, side - 1))
        order = dendrogram(tree, ax=branches, orientation="left", link_color_func=lambda _: MUTED)["leaves"][::-1]
        branches.set_axis_off()
        shown = np.where(np.eye(size), np.nan, distances)[np.ix_(order, order)]
        image = cells.imshow(shown, cmap="viridis", aspect="auto", interpolation="none")
        names = [language_name(affinity.languages[at]) for at in order]
        cells.set_xticks(range(size), names, rotation=90)
        cells.set_yticks(range(size), names)
        cells.tick_params(length=0)
        cells.spines[:].set_visible(False)
        figure.colorbar(image, shrink=0.6, label="SDist, less each language's offset" if net else "SDist")
    return figure


def draw_partials(factors: LanguageFactors) -> Figure | None:
    """Draw each factor's correlation with SDist in each domain, the other factors held fixed; None without domains."""
    kinds = {kind: fits for kind, fits in factors.by_domain.items() if fits}
    domains = list(dict.fromkeys(domain for fits in kinds.values() for domain in fits))
    if not domains:
        return None
    names = list(dict.fromkeys(term.name for fits in kinds.values() for fit in fits.values() for term in fit.terms))
    height = 0.8 / len(names)
    with style():
        figure = Figure(figsize=(9, 1.4 + 0.32 * len(domains)), layout="constrained")
        panels = figure.subplots(1, len(kinds), sharex=True, sharey=True, squeeze=False)[0]
        for axes, (kind, fits) in zip(panels, kinds.items(), strict=True):
            bars = [(domain, term) for domain, fit in fits.items() for term in fit.terms]
            colours = [PALETTE[names.index(term.name)] for _, term in bars]
            axes.barh(
                [domains.index(domain) - 0.4 + height * (names.index(term.name) + 0.5) for domain, term in bars],
                [term.partial for _, term in bars],
                height * 0.85,
                color=[
                    c if t.permutation_p <= SIGNIFICANCE else "white" for c, (_, t) in zip(colours, bars, strict=True)
                ],
                edgecolor=colours,
                linewidth=0.7,
            )
            for row in range(0, len(domains), 2):
                axes.axhspan(row - 0.5, row + 0.5, color="#F3F5F7", linewidth=0, zorder=0)
            axes.axvline(0, color=INK, linewidth=0.7)
            axes.set(title="SDist" if kind == RAW else "SDist, less each language's offset", xlabel="partial r")
        panels[0].set_yticks(range(len(domains)), map(group_label, domains))
        panels[0].set_ylim(len(domains) - 0.4, -0.6)
        keys = [Patch(color=colour, label=name) for name, colour in zip(names, PALETTE, strict=False)]
        keys.append(Patch(facecolor="white", edgecolor=MUTED, label=f"permutation p > {SIGNIFICANCE}"))
        figure.legend(handles=keys, loc="outside upper center", ncols=len(keys))
    return figure
