"""A table as every format shows it: a titled grid with notes. Its text is plain, and escaped on output."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

Value = float | int | str | None
BOLD = "Bold marks"  # begins a note on the best cells; a terminal has a star for them
PUBLISHED = "published_"  # begins the name of a printed column


def slug(text: str, joint: str = "_") -> str:
    return joint.join(re.findall("[a-z0-9]+", text.lower().replace("µ", "u")))


@dataclass(frozen=True)
class Source:
    """Something to cite. Without a title, `text` is all that is known of it."""

    text: str
    title: str = ""
    authors: tuple[str, ...] = ()
    published: str = ""
    url: str = ""


@dataclass(frozen=True)
class Note:
    text: str
    sources: tuple[Source, ...] = ()
    label: str = ""  # of a footnote, as its cells' `mark` spells it

    def __str__(self) -> str:
        return " ".join([self.text, *(f"({source.text})" for source in self.sources)])


@dataclass(frozen=True)
class Cell:
    text: str = "-"
    value: Value = None  # for CSV, JSON and sorting: unrounded, and never in thousands
    mark: str = ""  # a footnote's label
    noisy: bool = False
    interval: tuple[float, float] | None = None  # of `value`, at 95%
    aside: str = ""  # smaller text after a number, such as its interval
    scale: int = 1  # `text` is in units of this
    set_name: str = ""  # on the cell that names a row: its set, whatever the text
    best: bool = False  # of its column, or too close to the best to tell
    this_work: bool = False  # on the cell that names a row of the user's own
    latex: str = ""  # the user's own, in place of `text`
    plain: "Cell | None" = None  # where its column has a unit of its own: the figure in the table's

    @classmethod
    def of(cls, value: Value, places: int | None = None) -> "Cell":
        """Text as it is, whole numbers with commas, and others to `places` or to three digits."""
        if value is None or isinstance(value, str):
            return cls(value or "-", value)
        if places is not None:
            return cls(f"{value:,.{places}f}", value)
        return cls(f"{value:,}" if isinstance(value, int) else three_digits(value), value)


def three_digits(value: float) -> str:
    """Three significant digits, or all those before the point."""
    exponent = int(f"{value:.2e}".partition("e")[2] or 0)
    return f"{value:,.{max(0, 2 - exponent)}f}"


@dataclass(frozen=True)
class Column:
    title: str
    numeric: bool = True
    group: str = ""  # a heading over neighbouring columns
    published: bool = False  # a paper's printed figures, which every format sets apart from ours
    key: str = ""  # its name in CSV and JSON, if not that of its group and title
    unit: str = ""  # where it has one of its own: what CSV and JSON add to its name
    latex: str = ""  # the user's own, in place of `title`

    @property
    def heading(self) -> str:
        return (
            "printed in the paper" + (f": {self.group}" * bool(self.group)) if self.published else self.group
        )

    @property
    def name(self) -> str:
        """A printed column goes by its title, which has the paper's unit."""
        spelled = slug(f"{self.group} {self.title}")
        if self.published:
            return self.key if self.key.startswith(PUBLISHED) else PUBLISHED + spelled
        return self.key or spelled


@dataclass(frozen=True)
class Style:
    notes_in_caption: bool = False
    width: str = ""  # of its float: "column", or wider; if empty, by its contents
    latex_title: str = ""
    latex_label: str = ""
    asides_below: bool = False  # in LaTeX, where they would not fit beside their figures
    fills_a_screen: bool = False  # a terminal spares every line that it can


@dataclass
class Table:
    name: str  # lower-case letters, digits and -; it names the table's files
    title: str
    columns: Sequence[Column]
    rows: list[Sequence[Cell]] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    unit: str = ""  # of its times, for CSV and JSON
    sections: dict[int, str] = field(default_factory=dict)  # headings, by the row that each stands above
    data: dict[int, dict[str, Value]] = field(default_factory=dict)  # by row: more for CSV and JSON alone
    style: Style = Style()

    def add(self, *cells: Cell | Value) -> None:
        if len(cells) != len(self.columns):
            raise ValueError(f"{self.name} has {len(self.columns)} columns, not {len(cells)}")
        self.rows.append([cell if isinstance(cell, Cell) else Cell.of(cell) for cell in cells])

    def note(self, text: str, *sources: Source) -> None:
        if Note(text, sources) not in self.notes:
            self.notes.append(Note(text, sources))

    def footnote(self, text: str, *sources: Source) -> str:
        """Adds it unless it is there, and returns the mark for its cells."""
        numbered = [note for note in self.notes if note.label.isdecimal()]
        for note in numbered:
            if (note.text, note.sources) == (text, sources):
                return note.label
        self.notes.append(Note(text, sources, str(len(numbered) + 1)))
        return self.notes[-1].label

    def headings(self) -> list[tuple[str, int]]:
        """The text over each run of columns, and how many it spans. None at all where no column has one."""
        spans: list[tuple[str, int]] = []
        for column in self.columns:
            repeats = bool(spans) and spans[-1][0] == column.heading
            spans.append((column.heading, spans.pop()[1] + 1 if repeats else 1))
        return spans if any(heading for heading, _ in spans) else []
