"""Wide tables on a narrow page."""

from dataclasses import replace

import pytest

from mqcop.tables.formats import latex
from mqcop.tables.formats.latex_panels import panels, width_of
from mqcop.tables.table import Cell, Column, Style, Table

STATUS = "no known break (claimed: NIST level I)"


def table_of(rows, groups):
    texts = [Column(title, numeric=False) for title in ("set", "scheme", "implementation")]
    figures = [Column(f"time {i}", group=f"group {i // 3}") for i in range(3 * groups)]
    table = Table("wide", "Wide", [*texts, *figures, Column("security", numeric=False)])
    for row in range(rows):
        times = [Cell(f"{row}.{i:02}", row, aside="(0.809 to 0.857)") for i in range(3 * groups)]
        table.add(f"set{row // 2}", "MAYO (NIST round 3)", f"backend{row % 2}", *times, STATUS)
    return table


def tables_of(table):
    return [panel.table for panel in panels(table)]


def named_cells(table):
    titles = [column.title for column in table.columns]
    return {
        (
            row[0].text,
            row[titles.index("implementation")].text,
            title,
            " ".join(cell.text.split()),
            cell.aside,
        )
        for row in table.rows
        for title, cell in zip(titles, row, strict=True)
    }


@pytest.mark.parametrize(("rows", "groups", "count"), [(4, 0, 1), (4, 1, 1), (4, 4, 3), (100, 1, 2)])
def test_every_cell_stands_once_beside_its_rows_names_and_each_panel_fits(rows, groups, count):
    table = table_of(rows, groups)
    parts = tables_of(table)
    assert len(parts) == count
    assert set().union(*map(named_cells, parts)) == named_cells(table)
    assert sum(len(part.columns) - 2 for part in parts) == len(table.columns) - 2
    assert max(map(width_of, parts)) < 120


def test_a_heading_keeps_its_columns_together():
    spans = [span for part in tables_of(table_of(4, 4)) for heading, span in part.headings() if heading]
    assert spans == [3] * 4


def test_a_stated_width_keeps_a_table_whole():
    table = replace(table_of(4, 4), style=Style(width="page"))
    assert [part.columns for part in tables_of(table)] == [table.columns]


def test_a_papers_figures_stand_once_for_each_set_that_it_has():
    ours = table_of(6, 3)
    figures = [Cell.of(each) for each in (5, 5, None, None, 7, 7)]
    table = replace(
        ours,
        columns=[*ours.columns[:-1], Column("sign", published=True)],
        rows=[[*row[:-1], figure] for row, figure in zip(ours.rows, figures, strict=True)],
    )
    printed = panels(table)[-1]
    assert [[cell.text for cell in row] for row in printed.table.rows] == [["set0", "5"], ["set2", "7"]]
    assert printed.places == [0, 0, None, None, 1, 1]


def test_a_long_tables_statuses_follow_each_page_of_figures():
    floats = latex.render([table_of(100, 1)]).split(r"\begin{table*}")[1:]
    assert [STATUS in each for each in floats] == [False, True] * 3


def test_figures_apart_from_their_security_mark_the_rows_that_are_not_sound():
    table = table_of(4, 4)
    table.rows[2] = [replace(table.rows[2][0], mark="7"), *table.rows[2][1:-1], Cell.of("broken")]
    *apart, beside = panels(table)
    assert [[row[0].mark for row in each.table.rows] for each in apart] == [["", "", "7†", ""]] * 2
    assert [row[0].mark for row in beside.table.rows] == ["", "", "7", ""]
    assert latex.render([table]).count("Its security") == 2
    assert ["Its security" in each["foot"] for each in latex.in_parts(table)["panels"]] == [True, True, False]
    assert "Its security" not in latex.render([table_of(4, 4)])


def test_a_panel_of_nothing_but_names_comes_last():
    table = table_of(100, 1)
    table.rows = [[name, Cell.of("long " * 9), *rest] for name, _, *rest in table.rows]
    first, *_, last = tables_of(table)
    assert first.columns[2].title == "time 0"
    assert [column.title for column in last.columns] == ["set", "scheme", "implementation"]
