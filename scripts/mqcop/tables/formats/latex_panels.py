"""Fits a wide table to a narrow page, such as LNCS's, so that LaTeX need not shrink it past reading."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile
from typing import NamedTuple

from mqcop.tables.layout import wrapped
from mqcop.tables.security import SECURITY, UNBROKEN
from mqcop.tables.table import Cell, Table
from mqcop.tables.text import lines_of

TITLE_WIDTH = 12
_WIDEST_LEGIBLE = 118  # characters: in LNCS they shrink to 6 or 7 points
_MOST_COLUMNS = 11
_MOST_ROWS_FOLDED = 84
_CELL_WIDTHS = (30, 24, 18, 12)
_DAGGER = "†"
_DAGGER_KEY = f"{_DAGGER} Its security, in another part of this table, is not “{UNBROKEN}”."


class Panel(NamedTuple):
    table: Table
    places: Sequence[int | None]  # by row of the whole table: its row here, if it has one
    key: str = ""  # to stand below it


def panels(table: Table) -> list[Panel]:
    """Its parts, to be set one below the other. A table that states its width stays whole."""
    if table.style.width:
        return [_with_every_row(_folded(table))]
    cut = [Panel(each, part.places) for part in _ours_and_printed(table) for each in _fitted(part.table)]
    return [_with_daggers(panel, table) for panel in cut]


def width_of(table: Table) -> int:
    """In characters, roughly."""
    return sum(_column_widths(table))


def height_of(table: Table, row: Sequence[Cell]) -> int:
    """In lines."""
    lines = (len(lines_of(cell.text)) + bool(cell.aside and table.style.asides_below) for cell in row)
    return max(lines, default=1)


def _column_widths(table: Table) -> list[int]:
    def width(cell: Cell) -> int:
        parts = max(map(len, lines_of(cell.text))), len(cell.aside) * 2 // 3
        return max(parts) if table.style.asides_below else sum(parts)

    return [
        2 + max(*map(len, wrapped(column.title, TITLE_WIDTH)), *(width(row[index]) for row in table.rows), 1)
        for index, column in enumerate(table.columns)
    ]


def _with_every_row(table: Table) -> Panel:
    return Panel(table, range(len(table.rows)))


def _ours_and_printed(table: Table) -> list[Panel]:
    """A paper's figures stand once for a set, however many of its implementations were measured."""
    printed = [index for index, column in enumerate(table.columns) if column.published]
    if len(table.columns) <= _MOST_COLUMNS or not printed:
        return [_with_every_row(table)]
    below = [*printed, *filter(None, _security_columns(table))]
    ours = _of_columns(table, [index for index in range(len(table.columns)) if index not in below])
    theirs = _of_columns(table, [0, *below])
    kept = [row for row in dict.fromkeys(theirs.rows) if any(cell.value is not None for cell in row[1:])]
    places = [kept.index(row) if row in kept else None for row in theirs.rows]
    return [_with_every_row(ours), Panel(replace(theirs, rows=kept, sections={}), places)]


def _security_columns(table: Table) -> list[int]:
    return [index for index, column in enumerate(table.columns) if column.name == SECURITY.name]


def _with_daggers(panel: Panel, whole: Table) -> Panel:
    """A panel may be pasted alone, and a broken scheme's figures must not pass for a sound one's."""
    if _security_columns(panel.table) or not any(column.numeric for column in panel.table.columns):
        return panel
    marked = {
        place
        for index in _security_columns(whole)
        for place, row in zip(panel.places, whole.rows, strict=True)
        if place is not None and row[index].value and not row[index].text.startswith(UNBROKEN)
    }
    rows: list[Sequence[Cell]] = [
        (replace(name, mark=name.mark + _DAGGER * (place in marked)), *rest)
        for place, (name, *rest) in enumerate(panel.table.rows)
    ]
    return Panel(replace(panel.table, rows=rows), panel.places, _DAGGER_KEY * bool(marked))


def _of_columns(table: Table, indices: Sequence[int]) -> Table:
    rows: list[Sequence[Cell]] = [tuple(row[index] for index in indices) for row in table.rows]
    return replace(table, columns=[table.columns[index] for index in indices], rows=rows)


def _fitted(table: Table) -> list[Table]:
    """In the fewest panels, each with as few cells on two lines as that allows."""
    fewest = min(map(_cuts, _foldings(table)), key=len)
    parts = [_folded(_of_columns(table, columns)) for columns in fewest]
    return sorted(parts, key=_only_names_its_rows)


def _only_names_its_rows(table: Table) -> bool:
    return {column.name for column in table.columns[1:]} <= {"scheme", "implementation"}


def _cuts(table: Table) -> list[list[int]]:
    """The columns of each panel. Panels are about equally wide, and keep a heading's columns together."""
    widths, names = _column_widths(table), _naming_columns(table)
    room = _WIDEST_LEGIBLE - sum(widths[index] for index in names)
    blocks: list[list[int]] = []
    for group in _groups(table):
        rest = [index for index in group if index not in names]
        blocks += [rest] if sum(widths[index] for index in rest) <= room else [[index] for index in rest]

    def filled(limit: int) -> list[list[int]]:
        parts: list[list[int]] = [[]]
        for block in filter(None, blocks):
            if parts[-1] and sum(widths[index] for index in parts[-1] + block) > limit:
                parts.append([])
            parts[-1] += block
        return parts

    return [sorted(names + part) for part in min(map(filled, range(max(room, 0) + 1)), key=len)]


def _groups(table: Table) -> list[range]:
    """The columns under each heading. A column with none stands alone."""
    spans = [
        part
        for heading, span in table.headings() or [("", len(table.columns))]
        for part in ([span] if heading else [1] * span)
    ]
    return [range(end - span, end) for span, end in zip(spans, accumulate(spans), strict=True)]


def _naming_columns(table: Table) -> list[int]:
    """The first, and those after it that tell more rows apart. Every panel repeats them."""

    def distinct(indices: Sequence[int]) -> int:
        return len({tuple(row[index].text for index in indices) for row in table.rows})

    names = [0]
    for index in takewhile(lambda each: not table.columns[each].numeric, range(1, len(table.columns))):
        if distinct([*names, index]) > distinct(names):
            names.append(index)
    return names


def _folded(table: Table) -> Table:
    foldings = _foldings(table)
    return next((each for each in foldings if width_of(each) <= _WIDEST_LEGIBLE), foldings[-1])


def _foldings(table: Table) -> list[Table]:
    """Itself, and then with ever more cells on two lines. A table of many pages is not folded."""
    if width_of(table) <= _WIDEST_LEGIBLE or len(table.rows) > _MOST_ROWS_FOLDED:
        return [table]
    style = replace(table.style, asides_below=True)
    return [table] + [
        replace(table, rows=[[_broken(cell, width) for cell in row] for row in table.rows], style=style)
        for width in _CELL_WIDTHS
    ]


def _broken(cell: Cell, width: int) -> Cell:
    text = cell.text
    outside_brackets = [found.start() for found in re.finditer(r" (?![^(]*\))", text)]
    if len(text) <= width or not outside_brackets or "\n" in text:
        return cell
    at = min(outside_brackets, key=lambda place: abs(2 * place - len(text)))
    return replace(cell, text=f"{text[:at]}\n{text[at + 1 :]}")
