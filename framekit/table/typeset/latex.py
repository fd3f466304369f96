"""Text and tables as LaTeX, for XeLaTeX. What people wrote stays text, whatever signs it has."""

import re
from itertools import groupby

from fontTools import unicodedata

from framekit.table.typeset.layout import Block, Cell, Layout, printable

_SIGNS = str.maketrans(
    {sign: f"\\{sign}" for sign in "%&$#_"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}
    | {
        sign: f"\\text{name}{{}}"
        for sign, name in zip(
            '\\{}~^<>|"`',
            "backslash braceleft braceright asciitilde asciicircum less greater bar quotedbl asciigrave".split(),  # noqa: SIM905
            strict=True,
        )
    }
    | {"\xa0": "~"}
)
_LIGATURE = re.compile(r"(?<=([-',]))(?=\1)")
_STYLES = {"": "", "italic": r"\textit", "bold": r"\textbf", "raised": r"\textsuperscript"}
# Text fonts have a small plus, and many have no minus.
_MARKS = {"+": "$+$", "−": "$-$", "±": r"$\pm$", "(+)": "$(+)$", "(−)": "$(-)$"}
#: The main font is to have these scripts; the last two are marks and signs that all scripts share.
_MAIN_SCRIPTS = ("Latn", "Cyrl", "Grek", "Zzzz", "Zyyy", "Zinh")
_MAIN_FONTS = ("Noto Serif", "Times New Roman", "Liberation Serif", "DejaVu Serif")
_OTHER_CJK = ("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Droid Sans Fallback")
# Each list ends with a file that comes with a whole TeX Live.
_CJK = ("Noto Serif CJK SC", "Noto Sans CJK SC", "SimSun", "Songti SC", *_OTHER_CJK, "FandolSong-Regular.otf")
_KOREAN = ("Noto Serif CJK KR", "Noto Sans CJK KR", "Malgun Gothic", "AppleMyungjo", *_OTHER_CJK, "UnBatang.ttf")
_SYSTEM_FONTS = ("Nirmala UI", "Leelawadee UI", "Ebrima", "Arial Unicode MS", "Arial", "DejaVu Sans")
_IN_SCRIPT = re.compile(r"\\inscript\{(\w{4})\}\{(.)")
#: For a document that takes these files in and has one font for all scripts.
_PLAIN_SCRIPTS = r"\providecommand{\inscript}[2]{#2}"
NO_FONT = "No installed font has"


def escaped(text: str) -> str:
    r"""Return text for LaTeX. A script that the main font may lack is marked, so that a preamble can give it another.

    >>> print(escaped("50% of a_b & 锋利"))
    50\% of a\_b \& \inscript{Hani}{锋利}
    """
    text = printable(text)
    scripts = list(map(_script, text))
    # The spaces inside a phrase belong to it, or one that runs from right to left would come out in the wrong order.
    for gap in re.finditer(r"(?<=\S)[\W\d]+(?=\w)", text):
        if scripts[gap.start() - 1] == scripts[gap.end()]:
            scripts[gap.start() : gap.end()] = [scripts[gap.end()]] * len(gap[0])
    parts = []
    for script, run in groupby(zip(scripts, text, strict=True), key=lambda pair: pair[0]):
        own = _LIGATURE.sub("{}", "".join(letter for _, letter in run).translate(_SIGNS))
        own = re.sub(r"(?<=\w\w/)(?=\w\w)", r"\\allowbreak{}", own)
        parts.append(f"\\inscript{{{script}}}{{{own}}}" if script else own)
    return "".join(parts)


def _script(letter: str) -> str:
    if letter.isascii():
        return ""
    script = unicodedata.script(letter)
    if script in ("Hira", "Kana", "Bopo") or "\u3000" <= letter <= "\u30ff" or "\uff00" <= letter <= "\uffef":
        return "Hani"
    if script in ("Zyyy", "Zinh") and not (shared := unicodedata.script_extension(letter)) & {*_MAIN_SCRIPTS}:
        return min(shared)
    return "" if script in _MAIN_SCRIPTS else script


def styled(cell: Cell) -> str:
    texts = ((_MARKS.get(text) or escaped(text), style) for text, style in cell)
    return "".join(f"{_STYLES[style]}{{{text}}}" if style else text for text, style in texts)


def table_source(layout: Layout) -> str:
    """Return a ``longtable`` for each block, and the notes."""
    lines = [r"\begingroup\footnotesize\setlength{\tabcolsep}{0pt}\setlength{\LTcapwidth}{\linewidth}"]
    for at, block in enumerate(layout.blocks):
        lines += [r"\addtocounter{table}{-1}"] * bool(at)
        part = f" (part {at + 1} of {len(layout.blocks)})" * (len(layout.blocks) > 1)
        lines += _block(block, escaped(layout.caption) + part, first=not at)
    lines += [rf"{{\raggedright {styled(note)}\par}}\smallskip" for note in layout.notes]
    return "\n".join([*lines, r"\endgroup"])


def _block(block: Block, caption: str, *, first: bool) -> list[str]:
    def text_column(width: float) -> str:
        return rf">{{\raggedright\arraybackslash}}p{{{width:.1f}pt}}"

    columns = [
        rf">{{\centering\arraybackslash}}p{{{width:.1f}pt}}" if block.marks and at else text_column(width - 5) + "@{~}"
        for at, width in enumerate(block.widths)
    ]
    heads = [rf"\rotatebox{{90}}{{{styled(one)}}}" if block.turned and one else styled(one) for one in block.heads]
    head = [r"\toprule", " & ".join(heads) + r" \\", r"\midrule"]
    lines = [rf"\begin{{longtable}}{{{''.join(columns)}}}"]
    lines += [rf"\caption{'' if first else '[]'}{{{caption}}}\\", *head, r"\endfirsthead"]
    lines += [r"\caption[]{continued}\\", *head, r"\endhead", r"\bottomrule", r"\endfoot"]
    edges = {at for at, row in enumerate(block.rows) if len(row) == 1} | {len(block.rows)}
    for at, row in enumerate(block.rows):
        if len(row) == 1:
            whole = rf"\multicolumn{{{len(columns)}}}{{{text_column(sum(block.widths) - 8)}}}{{{styled(row[0])}}} \\*"
            lines.append(r"\addlinespace " * bool(at) + whole)
        else:
            cells = [styled(row[0]), *map(_sign if block.marks else styled, row[1:])]
            # A page's end leaves no row of a group alone.
            held = block.marks and at + 1 not in edges and not edges.isdisjoint((at - 1, at + 2))
            lines.append(" & ".join(cells) + r" \\" + "*" * held)
    return [*lines, r"\end{longtable}"]


def _sign(mark: Cell) -> str:
    """A raised letter takes no room, so that a column's signs stand in line."""
    return styled(mark[:1]) + rf"\rlap{{{styled(mark[1:])}}}" * bool(mark[1:])


def preamble(body: str) -> str:
    """Return the packages and fonts that a text needs. A font that is missing stops LaTeX with a plain message."""
    lines = [
        r"\usepackage{fontspec,array,booktabs,longtable,graphicx,url}",
        r"\tracinglostchars=2",
        "% \\pickfont{letter}{fonts}{name} sets \\picked to the first of the fonts that has the letter.",
        r"\makeatletter",
        r"\newcommand{\pickfont}[3]{\let\picked\relax\@for\candidate:=#2\do{\ifx\picked\relax",
        r"  \IfFontExistsTF{\candidate}{{\fontspec{\candidate}\iffontchar\font`#1 \xdef\picked{\candidate}\fi}}{}\fi}%",
        rf"  \ifx\picked\relax\GenericError{{}}{{{NO_FONT} the letter #1. Install #3, and compile again}}{{}}{{}}\fi}}",
        r"\makeatother",
        rf"\pickfont{{a}}{{{','.join(_MAIN_FONTS)}}}{{Noto Serif}}\expandafter\setmainfont\expandafter{{\picked}}",
        r"\newcommand{\inscript}[2]{{\csname script#1\endcsname{#2}}}",
    ]
    for script, letter in dict(reversed(_IN_SCRIPT.findall(body))).items():
        name, tag = unicodedata.script_name(script), unicodedata.ot_tags_from_script(script)[0].strip()
        fonts = {"Hani": _CJK, "Hang": _KOREAN}.get(script) or (f"Noto Serif {name}", f"Noto Sans {name}")
        text = r"\XeTeXlinebreaklocale zh #1" if script == "Hani" else "#1"
        if unicodedata.script_horizontal_direction(script) == "RTL":
            lines, text = [*lines, r"\TeXXeTstate=1"], r"\leavevmode\beginR #1\endR"
        lines += [
            rf"\pickfont{{{letter}}}{{{','.join([*fonts, *_SYSTEM_FONTS])}}}{{{fonts[1]}}}",
            rf"\newfontscript{{{script}}}{{{tag}}}\expanded{{\newfontfamily\noexpand\font{script}{{\picked}}[Script={script}]}}",
            rf"\newcommand{{\script{script}}}[1]{{\font{script}\upshape {text}}}",
        ]
    return "\n".join(lines + [r"\usepackage{gb4e}\noautomath"] * (r"\begin{exe}" in body))


def compilable(body: str) -> str:
    """Return a file that compiles by itself, and that a document can also take in."""
    packages = "gb4e" if r"\begin{exe}" in body else "array, booktabs, longtable and graphicx"
    return "\n".join(
        [
            f"% Compile this with xelatex, or \\input it into a document that loads {packages}.",
            r"\expandafter\ifx\csname @nodocument\endcsname\relax\let\endalone\relax\else % only when compiled alone:",
            r"\documentclass[a4paper]{article}",
            r"\usepackage[margin=2cm]{geometry}",
            preamble(body),
            r"\def\endalone{\end{document}}\def\beginalone{\begin{document}}\expandafter\beginalone\fi",
            _PLAIN_SCRIPTS,
            "",
            body,
            "",
            r"\endalone",
            "",
        ]
    )
