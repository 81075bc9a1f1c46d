// The search dialog.
const { make } = report;
const { fold, unfold, read, spans } = report.query;
const dialog = document.querySelector("dialog.search");
const mostShown = 50;
let passages;
addEventListener("report:changed", () => (passages = undefined));

async function loadPassages() {
  await report.load("assets/search-index.js");
  passages ??= report.passages.map(([address, chapter, title, text]) =>
    ({ address, chapter, title, text, foldedTitle: fold(title), foldedText: fold(text) }));
}

// A title that is the query counts most, as "Exercise 2.1" does beside "Exercise 2.10". Then come whole words in a row.
function find({ patterns, whole }) {
  const count = (text, pattern) => Math.min(text.match(pattern)?.length ?? 0, 8);
  const weight = ({ foldedTitle, foldedText }, pattern) => 10 * count(foldedTitle, pattern) + count(foldedText, pattern);
  const isTitle = new RegExp(`^${whole.source}($|(?<=\\d\\S?) )|\\d\\S? ${whole.source}$`);
  const inWords = new RegExp(`(?<![a-z\\d])${whole.source}(?![a-z\\d])`, "g");
  function score(passage) {
    const [inRow, apart] = [weight(passage, whole), patterns.map((pattern) => weight(passage, pattern))];
    const sum = apart.reduce((a, b) => a + b);
    if (inRow === 0) return apart.includes(0) ? 0 : sum;
    return 1000 * isTitle.test(passage.foldedTitle) + 20 + inRow + weight(passage, inWords) + sum;
  }
  return passages.map((passage) => ({ passage, score: score(passage) }))
    .filter(({ score }) => score > 0).sort((a, b) => b.score - a.score).map(({ passage }) => passage);
}

// distance counts the insertions, deletions, substitutions and swaps that turn a into b.
function distance(a, b) {
  const rows = [[...Array(b.length + 1).keys()]];
  for (let i = 1; i <= a.length; i++) {
    rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
      rows[i][j] = Math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] !== b[j - 1]), swap);
    }
  }
  return rows[a.length][b.length];
}

// respell replaces each word that the book lacks with the nearest that it has.
function respell(typed) {
  const words = /[a-z]{4,}|[ァ-ー]{4,}/g;
  const known = [...new Set(passages.flatMap(({ foldedTitle, foldedText }) => `${foldedTitle} ${foldedText}`.match(words) ?? []))];
  return fold(typed).replace(words, (word) => {
    if (known.some((other) => other.includes(word))) return word;
    const most = word.length < 7 ? 1 : 2;
    const near = known.filter((other) => Math.abs(other.length - word.length) <= most && distance(word, other) <= most);
    return near.sort((a, b) => distance(word, a) - distance(word, b))[0] ?? word;
  });
}

// scripted returns a function that sets one piece of a text after another, with the scripts that the index marks in formulas.
function scripted() {
  const open = [];
  return (text) => text.split(/([\u2062-\u2064])/).flatMap((part) => {
    if (part === "\u2064") open.pop();
    else if (part === "\u2062" || part === "\u2063") open.push(part === "\u2062" ? "sub" : "sup");
    else return open.reduceRight((inner, tag) => make(tag, {}, inner), part);
    return [];
  });
}

// excerpt returns the text around the first match, with the matches marked.
function excerpt({ text, foldedText }, query) {
  const all = spans(query, foldedText);
  const near = all.filter(([start]) => start < all[0][0] + 100).map((span) => span.map((offset) => unfold(text, offset)));
  const first = near[0]?.[0] ?? 0;
  let at = first > 60 ? first - text.slice(first - 60, first).replace(/^\w*[\s.,]*/, "").length : 0;
  const [parts, set] = [[at > 0 ? "…" : ""], scripted()];
  set(text.slice(0, at));
  for (const [start, end] of near) {
    parts.push(...set(text.slice(at, start)), make("mark", {}, ...set(text.slice(start, end))));
    at = end;
  }
  const rest = text.slice(at, Math.max(at + 30, first + 130));
  return [...parts, ...set(at + rest.length < text.length ? rest.replace(/ \w*$/, "") + "…" : rest)];
}

async function update({ value }) {
  await loadPassages();
  const query = read(value);
  const hits = query.terms.length > 0 ? find(query) : [];
  const status = dialog.querySelector("[role=status]");
  status.textContent = hits.length > 0 ? `${dialog.dataset.some}: ${hits.length}` : dialog.dataset.none;
  if (query.terms.length === 0) {
    status.textContent = "";
  } else if (hits.length === 0) {
    const meant = respell(value);
    const offer = make("button", { type: "button", value: meant }, `${dialog.dataset.meant ?? "→"} `, make("strong", {}, meant));
    if (find(read(meant)).length > 0) status.append(" ", offer);
  }
  dialog.querySelector("ol").replaceChildren(...hits.slice(0, mostShown).map((passage) =>
    make("li", {}, make("a", { href: report.matches.address(passage.address, value) },
      make("strong", {}, ...scripted()(passage.title || passage.chapter)), " ",
      make("small", {}, passage.title.endsWith(passage.chapter) ? "" : passage.chapter),
      make("span", {}, ...excerpt(passage, query))))));
}

function open() {
  dialog.showModal();
  dialog.querySelector("input").select();
  loadPassages(); // while the reader types
}

report.on("click", ".open-search", open);
report.on("input", ".search input", update);
report.on("click", ".search [role=status] button", ({ value }) => {
  const input = Object.assign(dialog.querySelector("input"), { value });
  input.focus();
  update(input);
});
report.on("click", ".search", (_, event) => event.target === dialog && dialog.close());
report.on("click", ".search li a", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  dialog.close();
  if (report.matches.follow(link)) event.preventDefault();
});
report.on("keydown", "body", (_, event) => {
  const typing = event.target.matches("input, textarea, select, [contenteditable]");
  if (!dialog?.open && (event.key === "/" && !typing || event.key === "k" && (event.ctrlKey || event.metaKey))) {
    event.preventDefault();
    open();
  }
});
report.on("keydown", ".search", (_, event) => {
  if (event.isComposing) return;
  const stops = report.all("input, [role=status] button, a", dialog);
  const at = stops.indexOf(event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[at + step]?.focus();
  else if (event.key === "Enter" && at === 0) stops[1]?.click();
  else if (event.key === "Escape") dialog.close();
  else return;
  event.preventDefault();
});
