"""Tables as LaTeX that needs only booktabs and graphicx."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from mqcop.tables.formats.bibtex import citations, cite
from mqcop.tables.formats.latex_panels import TITLE_WIDTH, Panel, height_of, panels, width_of
from mqcop.tables.formats.latex_text import escape
from mqcop.tables.layout import wrapped
from mqcop.tables.table import Cell, Column, Note, Style, Table
from mqcop.tables.text import lines_of

_LINES_TO_A_FLOAT = 42
_LINES_OF_HEADINGS = 3
_LEAST_LINES_CARRIED_OVER = 6
_CHARACTERS_TO_A_LINE = 95
_CHARACTERS_TO_A_COLUMN = 64  # of a page that has two, in \footnotesize
_NOTE_BREAK = r"\leavevmode\\{}"


def prose(text: str) -> str:
    return "\n\n".join(map(escape, text.split("\n\n")))


def render(tables: Sequence[Table], introduction: str = "") -> str:
    opening = "% Needs \\usepackage{booktabs,graphicx}. The keys of \\cite are in references.bib."
    floats = [text for table in tables for text in _floats(table)]
    return "\n\n".join(part for part in (opening, prose(introduction), *floats) if part) + "\n"


def document(tables: Sequence[Table], introduction: str) -> str:
    """A whole document around the files of `tables/`."""
    lines = [
        r"\documentclass{article}",
        r"\usepackage[a4paper,margin=2cm]{geometry}",
        r"\usepackage{booktabs,graphicx}",
        r"\begin{document}",
        *[r"\input{tables/method}"] * bool(introduction),
        *(rf"\input{{tables/{table.name}}}\clearpage" for table in tables),
        *[r"\bibliographystyle{unsrt}\bibliography{references}"] * bool(citations(tables)),
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def _floats(table: Table) -> Iterator[str]:
    """A float cannot break across pages, so a long table becomes several."""
    pieces: list[list[str]] = [[]]
    used = 0
    # The panels take turns, so that a row's status follows its figures closely.
    turns = zip_longest(*map(_tabulars, panels(table)))
    for lines_of_tabular, height in filter(None, chain(*turns)):
        if used and used + height > _LINES_TO_A_FLOAT:
            pieces.append([])
            used = 0
        pieces[-1] += lines_of_tabular
        used += height + _LINES_OF_HEADINGS
    notes = [] if table.style.notes_in_caption else table.notes
    lines = [_note_height(note) for note in notes]
    for index, note in enumerate(notes):
        used += lines[index]
        if used > _LINES_TO_A_FLOAT + 6 and sum(lines[index:]) >= _LEAST_LINES_CARRIED_OVER:
            pieces.append([])
            used = lines[index]
        pieces[-1].append(_note_paragraph(note))
    start, continued, end = _frame(table)
    for number, piece in enumerate(pieces):
        yield "\n".join([continued if number else start, *piece, end])


def _tabulars(panel: Panel) -> list[tuple[list[str], int]]:
    """One for each page, with its height."""
    table = panel.table
    rows = [_section(table, number) + row for number, row in enumerate(_rows(table))]
    return [(_tabular(panel, [rows[number] for number in part]), height) for part, height in _pages(table)]


def _frame(table: Table) -> tuple[str, str, str]:
    """The start of its first float, that of each later one, and their end."""
    label = table.style.latex_label or f"tab:{table.name}"
    kind = "table" if _fits_a_column(table) else "table*"
    caption = rf"{_caption(table)}\label{{{label}}}"
    continued = rf"{{\small\tablename~\ref{{{label}}}, continued\par}}"
    start, later = (
        f"\\begin{{{kind}}}[tp]\n\\centering\n{each}\n\\smallskip" for each in (caption, continued)
    )
    return start, later, rf"\end{{{kind}}}"


def _pages(table: Table) -> list[tuple[list[int], int]]:
    """The rows of each, and its lines. They are about equally long, and a short section stays whole."""
    heights = [
        height_of(table, row) + len(_section_lines(table, number)) for number, row in enumerate(table.rows)
    ]
    share = sum(heights) / max(1, math.ceil(sum(heights) / _LINES_TO_A_FLOAT))
    pages: list[list[int]] = [[]]
    for number, height in enumerate(heights):
        used = sum(heights[each] for each in pages[-1])
        may_break = used >= share and (not table.sections or number in table.sections)
        if used and (may_break or used + height > _LINES_TO_A_FLOAT):
            pages.append([])
        pages[-1].append(number)
    return [(page, sum(heights[number] for number in page)) for page in pages]


def _fits_a_column(table: Table) -> bool:
    return table.style.width == "column" if table.style.width else width_of(table) <= _CHARACTERS_TO_A_COLUMN


def _caption(table: Table) -> str:
    title = table.style.latex_title or escape(table.title, " ")
    if table.style.notes_in_caption and table.notes:
        stop = "." * (not table.title.rstrip().endswith((".", "?", "!")))
        return rf"\caption[{{{title}}}]{{{title}{stop} {' '.join(_note(each, ' ') for each in table.notes)}}}"
    if table.style.latex_title or len(lines_of(table.title)) == 1:
        return rf"\caption{{{title}}}"
    # Many classes set a short caption in a box, which would swallow a line break.
    return rf"\caption[{{{title}}}]{{\parbox[t]{{.7\linewidth}}{{{escape(table.title)}}}}}"


def _section_lines(table: Table, row: int) -> list[str]:
    return wrapped(heading, width_of(table)) if (heading := table.sections.get(row)) else []


def _section(table: Table, row: int) -> str:
    if not (lines := _section_lines(table, row)):
        return ""
    text = _boxed(lines, "t", "l")
    line = rf"\multicolumn{{{len(table.columns)}}}{{@{{}}l}}{{\itshape {text}}} \\"
    return "\\addlinespace\n" * bool(row) + f"{line}\n"


def _tabular(panel: Panel, rows: Sequence[str]) -> list[str]:
    table = panel.table
    sides = "".join("r" if column.numeric else "l" for column in table.columns)
    headings, rules, first = [], "", 1
    for heading, span in table.headings():
        headings.append(rf"\multicolumn{{{span}}}{{c}}{{{_stacked(heading, TITLE_WIDTH * span, 'c')}}}")
        rules += rf"\cmidrule(lr){{{first}-{first + span - 1}}}" * bool(heading)
        first += span
    titles = [
        column.latex or _stacked(column.title, TITLE_WIDTH, side)
        for column, side in zip(table.columns, sides, strict=True)
    ]
    return [
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{\footnotesize\setlength{\tabcolsep}{4pt}%",
        rf"\begin{{tabular}}{{@{{}}{sides}@{{}}}}",
        r"\toprule",
        *[" & ".join(headings) + rf" \\ {rules}"] * bool(headings),
        " & ".join(titles) + r" \\",
        r"\midrule",
        *rows,
        r"\bottomrule",
        r"\end{tabular}}\par\smallskip",
        *[_note_paragraph(Note(panel.key)) + r"\smallskip"] * bool(panel.key),
    ]


def _stacked(text: str, width: int, side: str) -> str:
    return _boxed(wrapped(text, width), "b", side)


def _boxed(lines: Sequence[str], baseline: str, side: str) -> str:
    joined = r"\\".join(map(escape, lines))
    box = rf"\begin{{tabular}}[{baseline}]{{@{{}}{side}@{{}}}}{joined}\end{{tabular}}"
    return box if len(lines) > 1 else joined


def _rows(table: Table) -> list[str]:
    columns = [
        _aligned([row[index] for row in table.rows], column, table.style)
        for index, column in enumerate(table.columns)
    ]
    return [" & ".join(cells) + r" \\" for cells in zip(*columns, strict=True)]


def _aligned(cells: Sequence[Cell], column: Column, style: Style) -> list[str]:
    """Unseen digits bring the decimal points, and the starts of the intervals, into line."""
    fractions = [re.fullmatch(r"-?[\d,]+(\.\d+)?", cell.text) if column.numeric else None for cell in cells]
    longest = max((len(found[1] or "") for found in fractions if found), default=0)
    widest_aside = max((cell.aside for cell in cells), key=len, default="")
    texts = []
    for cell, found in zip(cells, fractions, strict=True):
        text = "--" if cell.text == "-" else _boxed(lines_of(cell.text), "t", "l")
        text = f"{{{cell.latex}}}" if cell.latex else text.replace(",", "{,}") if found else text
        if found and text.startswith("-"):
            text = f"$-${text[1:]}"
        if cell.best or cell.this_work:
            # Unlike \textbf's, these digits are as wide as the others.
            text = rf"{{\fontseries{{b}}\selectfont {text}}}"
        raised = r"\ensuremath{\sim}" * cell.noisy + escape(cell.mark)
        if raised:
            text += (r"\rlap{\textsuperscript{%s}}" if column.numeric else r"\textsuperscript{%s}") % raised
        if found and (padding := ".".ljust(longest, "0")[len(found[1] or "") : longest]):
            text += rf"\phantom{{{padding}}}"
        if style.asides_below and cell.aside:
            text = (
                rf"\begin{{tabular}}[t]{{@{{}}r@{{}}}}{text}\\{{\tiny {escape(cell.aside)}}}\end{{tabular}}"
            )
        elif widest_aside and not style.asides_below:
            text += rf"\,{{\tiny\rlap{{{escape(cell.aside)}}}\phantom{{{escape(widest_aside)}}}}}"
        texts.append(rf"\textit{{{text}}}" if column.published else text)
    return texts


def _note(note: Note, line_break: str) -> str:
    label = rf"\textsuperscript{{{escape(note.label)}}}\," if note.label else ""
    text = escape(note.text, line_break)
    return label + (f"{text.removesuffix('.')}~{cite(note.sources)}." if note.sources else text)


def _note_paragraph(note: Note) -> str:
    return rf"{{\scriptsize\raggedright {_note(note, _NOTE_BREAK)}\par}}"


def _note_height(note: Note) -> int:
    return len(wrapped(note.text, _CHARACTERS_TO_A_LINE))


def in_parts(table: Table) -> dict[str, object]:
    """For the web page, which puts together the rows that a reader chose."""
    start, continued, end = _frame(table)
    notes = [] if table.style.notes_in_caption else table.notes
    return {
        "opening": render([]).strip(),
        "start": start,
        "continued": continued,
        "end": end,
        "panels": [_panel_in_parts(panel) for panel in panels(table)],
        "notes": [{"text": _note_paragraph(note), "lines": _note_height(note)} for note in notes],
        "most_lines": _LINES_TO_A_FLOAT,
        "lines_of_headings": _LINES_OF_HEADINGS,
    }


def _panel_in_parts(panel: Panel) -> dict[str, object]:
    table = panel.table
    head, foot = "\n".join(_tabular(panel, ["\0"])).split("\n\0\n")
    return {
        "head": head,
        "foot": foot,
        "places": list(panel.places),
        "rows": [
            {"text": text, "lines": height_of(table, row)}
            for text, row in zip(_rows(table), table.rows, strict=True)
        ],
        "sections": {
            row: {"text": _section(table, row), "lines": len(_section_lines(table, row))}
            for row in table.sections
        },
    }
