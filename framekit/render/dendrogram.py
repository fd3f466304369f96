"""The tree of a questionnaire's phrases."""

from matplotlib.figure import Figure
from scipy.cluster.hierarchy import dendrogram

from framekit.errors import FramekitError
from framekit.questionnaire.types import Questionnaire
from framekit.render.colours import FAINT, MUTED, PALETTE
from framekit.render.figures import style

MAX_LEAVES = 900
_ROW_INCHES = 0.16


def draw_dendrogram(questionnaire: Questionnaire) -> Figure:
    """Draw a fresh draft's tree: a colour for each cluster, its chosen contexts in bold, dropped phrases in grey."""
    if questionnaire.clustering is None:
        raise FramekitError("A questionnaire read from a file has no tree. Draft it again.")
    names, _, tree = questionnaire.clustering
    if len(names) > MAX_LEAVES:
        raise FramekitError(f"A tree of {len(names):,} phrases is over the limit of {MAX_LEAVES}. Raise --min-count.")
    asked, contexts = questionnaire.clusters(), {context.id: context for context in questionnaire.members}
    members = {name: context for name, context in contexts.items() if context.cluster in asked}
    order = dendrogram(tree, no_plot=True)["leaves"]
    clusters = dict.fromkeys(members[names[leaf]].cluster for leaf in order if names[leaf] in members)
    colour_of = {cluster: PALETTE[place % (len(PALETTE) - 1)] for place, cluster in enumerate(clusters)}
    colours = [colour_of[members[name].cluster] if name in members else FAINT for name in names]
    for left, right in tree[:, :2].astype(int):
        colours.append(colours[left] if colours[left] == colours[right] else FAINT)
    labels = [(contexts[n].phrase or n) + (f" · {members[n].cluster}" if n in members else "") for n in names]
    with style():
        figure = Figure(figsize=(7.5, 0.8 + _ROW_INCHES * len(names)), layout="constrained")
        axes = figure.subplots()
        dendrogram(
            tree, ax=axes, orientation="left", labels=labels, leaf_font_size=8, link_color_func=colours.__getitem__
        )
        for label, leaf in zip(axes.get_yticklabels(), order, strict=True):
            context = members.get(names[leaf])
            label.set(
                color=colours[leaf] if context else MUTED, weight="bold" if context and context.central else "normal"
            )
        axes.spines["left"].set_visible(False)
        axes.set_xlim(right=-0.01 * tree[:, 2].max())  # phrases that never parted join at 0
        axes.set_xlabel("distance")
    return figure
