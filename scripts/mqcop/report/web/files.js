// Copies and saves the report's files, which the page carries compressed.

const bytesOf = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
const FILES = new Response(
  new Blob([bytesOf(atob(DATA.files))]).stream().pipeThrough(new DecompressionStream("gzip")),
).json();

const fileNamed = async (name, type = "") => new Blob([bytesOf((await FILES)[name])], { type });

// The rows that are shown, in their order.
async function tableAs(section, kind) {
  const text = await (await fileNamed(`tables/${section.id}.${kind}`)).text();
  const rows = rowsOf(section);
  const shown = rows.filter((row) => !row.hidden).map((row) => Number(row.dataset.row));
  if (shown.length === rows.length && shown.every((row, index) => row === index)) return text;
  if (kind === "csv") {
    const [head, ...lines] = text.match(/(?:"[^"]*"|[^"\n])*\n/g);
    return head + shown.map((row) => lines[row]).join("");
  }
  return latexOf(section, shown, JSON.parse(await (await fileNamed(`parts/${section.id}`)).text()));
}

function save(name, blob) {
  make("a", { href: URL.createObjectURL(blob), download: name.split("/").pop() }).click();
}

async function copy(section, kind) {
  const output = section.querySelector("output");
  const count = rowsOf(section).filter((row) => !row.hidden).length;
  try {
    await navigator.clipboard.writeText(await tableAs(section, kind));
    output.value = `Copied ${count} row${count === 1 ? "" : "s"} as ${kind === "tex" ? "LaTeX" : "CSV"}`;
  } catch {
    output.value = "The browser refused to copy. Download it instead";
  }
}

async function showFigures(view) {
  for (const image of all("img[data-file]", view)) {
    const blob = await fileNamed(image.dataset.file, "image/svg+xml");
    image.src ||= URL.createObjectURL(blob);
  }
}

function setUpFiles() {
  document.addEventListener("click", async ({ target }) => {
    const [data, section] = [target.dataset ?? {}, target.closest("section")];
    if (data.save) save(data.save, await fileNamed(data.save));
    if (data.copy) copy(section, data.copy);
    if (data.download)
      save(`${section.id}.${data.download}`, new Blob([await tableAs(section, data.download)]));
  });
}
