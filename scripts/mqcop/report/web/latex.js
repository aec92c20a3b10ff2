// Sets the rows that a reader chose as LaTeX, from the parts that `latex.in_parts` made.

// A float cannot break across pages, so many rows become several. Only their own footnotes go with them.
function latexOf(section, shown, parts) {
  const tabulars = parts.panels.map((panel) => tabularsOf(panel, shown, parts));
  // The panels take turns, so that a row's status follows its figures closely.
  const turns = Array.from({ length: Math.max(...tabulars.map((each) => each.length)) }, (_, turn) =>
    tabulars.flatMap((each) => each[turn] ?? []),
  );
  const notes = all(".notes li", section).flatMap((note, index) =>
    note.hidden ? [] : (parts.notes[index] ?? []),
  );
  const floats = packed([...turns.flat(), ...notes], parts.most_lines + parts.lines_of_headings).map(
    (pieces, index) => [index ? parts.continued : parts.start, ...textsOf(pieces), parts.end].join("\n"),
  );
  return `${[parts.opening, ...floats].join("\n\n")}\n`;
}

// One for each page.
function tabularsOf(panel, shown, parts) {
  const places = [...new Set(shown.map((row) => panel.places[row]))].filter((place) => place !== null);
  const starts = Object.keys(panel.sections).map(Number);
  const sectionOf = (place) => panel.sections[starts.findLast((start) => start <= place)];
  const rows = places.map((place, index) => {
    const [heading, row] = [sectionOf(place), panel.rows[place]];
    if (!heading || heading === sectionOf(places[index - 1])) return row;
    return { text: heading.text + row.text, lines: heading.lines + row.lines };
  });
  return packed(rows, parts.most_lines).map((page) => ({
    text: [panel.head, ...textsOf(page), panel.foot].join("\n"),
    lines: linesOf(page) + parts.lines_of_headings,
  }));
}

const textsOf = (pieces) => pieces.map((piece) => piece.text);
const linesOf = (pieces) => pieces.reduce((sum, piece) => sum + piece.lines, 0);

function packed(pieces, mostLines) {
  const pages = [[]];
  for (const piece of pieces) {
    if (pages.at(-1).length && linesOf(pages.at(-1)) + piece.lines > mostLines) pages.push([]);
    pages.at(-1).push(piece);
  }
  return pages;
}
