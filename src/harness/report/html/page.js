const all = (selector) => [...document.querySelectorAll(selector)];
const rows = all("tbody tr");
const search = document.querySelector(".filters input");
const verdictButtons = all(".filters button");

// A heading's button sorts the table by that column, and again the other way. Cells with no value stay last.
for (const button of all("th button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement;
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const compare = (a, b) => {
      const [lacksA, lacksB] = [a, b].map((cell) => !(cell.dataset.number ?? cell.textContent));
      if (lacksA || lacksB) return lacksA - lacksB;
      if (a.dataset.number) return sign * (a.dataset.number - b.dataset.number);
      return sign * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    };
    const cell = (row) => row.cells[heading.cellIndex];
    rows[0].parentElement.append(...[...rows].sort((a, b) => compare(cell(a), cell(b))));
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  });
}

// Shows the rows that have the chosen verdict, if there is one, and the words in the search box.
// A word of a verdict is not looked for in a diagnosis, where a wrong solver may be "right on small boards".
const VERDICT_WORDS = ["right", "wrong", "too", "slow", "not", "understood", "run"];
let chosen = null;
function filter() {
  const words = search.value.toLowerCase().split(" ");
  for (const button of verdictButtons) button.setAttribute("aria-pressed", button.dataset.verdict === chosen);
  for (const row of rows) {
    const text = [row.dataset.path, ...[...row.cells].map((cell) => cell.textContent)].join(" ").toLowerCase();
    const heading = `${row.cells[0].textContent} ${row.dataset.verdict}`.toLowerCase();
    const has = (word) => (VERDICT_WORDS.includes(word) ? heading : text).includes(word);
    row.hidden = (chosen !== null && row.dataset.verdict !== chosen) || !words.every(has);
  }
  document.querySelector(".nothing").hidden = rows.some((row) => !row.hidden);
}
search?.addEventListener("input", filter);
// After Back, the browser fills the box again with no input event, and may do so only after this one.
if (search) addEventListener("pageshow", () => [filter(), setTimeout(filter)]);
for (const button of verdictButtons) {
  button.addEventListener("click", () => {
    chosen = chosen === button.dataset.verdict ? null : button.dataset.verdict;
    filter();
  });
}

// A link to a row must find it, even if a filter hides it.
for (const link of all('a[href^="#row-"]')) {
  link.addEventListener("click", () => {
    if (!document.querySelector(link.getAttribute("href")).hidden) return;
    [chosen, search.value] = [null, ""];
    filter();
  });
}

// Where the clipboard is not allowed, the text is selected, for the reader to copy.
for (const button of all(".copy")) {
  button.addEventListener("click", async () => {
    const block = button.closest(".to-copy").querySelector("pre");
    try {
      await navigator.clipboard.writeText(block.textContent + button.dataset.ending);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(block);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}

// Long code opens at its first marked line.
for (const listing of all(".listing")) {
  const mark = listing.querySelector("mark");
  if (mark) listing.scrollTop = mark.offsetTop - listing.clientHeight / 2;
}
