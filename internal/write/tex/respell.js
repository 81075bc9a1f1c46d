// respell writes a formula in another notation, from KaTeX's own reading of it. So macros are expanded, and whatever
// a page can show is understood. A notation has a function for each type of node, and may arrange a list of them first.
function respell(source, preamble, display, notation) {
  return attempt(source, preamble, display, (options) => {
    return `<${{ typst: typstNotation, plain: plainNotation }[notation].formula(katex.__parse(source, options))}`;
  });
}

// The types of node that only a page has a use for, with what they stand for elsewhere.
const wrappers = {
  htmlmathml: (n) => n.mathml, mathchoice: (n) => n.text, html: (n) => n.body, href: (n) => n.body, hbox: (n) => n.body,
  smash: (n) => n.body, vcenter: (n) => n.body, raisebox: (n) => n.body, cdlabelparent: (n) => n.fragment, cdlabel: (n) => n.label,
  internal: () => [],
};

// unwrapped lists a node or an array of them, without wrappers, and with each \not struck through the symbol after it.
function unwrapped(nodes) {
  const list = [];
  for (const n of [nodes ?? []].flat().flatMap((n) => (wrappers[n.type] ? unwrapped(wrappers[n.type](n)) : n))) {
    const symbol = innermost(n);
    if (innermost(list.at(-1))?.text === "\u0338" && symbol?.text) {
      list[list.length - 1] = { type: "atom", family: "rel", text: `${character(symbol)}\u0338`.normalize("NFC") };
    } else {
      list.push(n);
    }
  }
  return list;
}

// innermost looks through groups that hold one thing.
function innermost(n) {
  const isGroup = ["ordgroup", "mclass"].includes(n?.type) && n.body.length === 1;
  return isGroup ? innermost(n.body[0]) : n?.type === "htmlmathml" && n.mathml.length === 1 ? innermost(n.mathml[0]) : n;
}

function spell(notation, nodes) {
  return notation.join(notation.arrange(unwrapped(nodes)).map((n) => {
    if (!notation[n.type]) throw new katex.ParseError(`its ${n.type} has no form on paper`);
    return notation[n.type](n);
  }));
}

const characters = new Map(Object.entries({
  "-": "−", "*": "∗", "|": "|", "\\vert": "|", "\\lvert": "|", "\\rvert": "|", "\\|": "‖", "\\Vert": "‖", "\\lVert": "‖", "\\rVert": "‖",
  "\\@cdots": "⋯", "\\varvdots": "⋮", "\\imath": "ı", "\\jmath": "ȷ", "\\cdotp": "·",
}));
const textCharacters = { "`": "‘", "'": "’", "``": "“", "''": "”", "--": "–", "---": "—" };

// character returns what a symbol, such as \alpha, stands for.
function character({ text, mode }) {
  if (mode === "text" && text[0] !== "\\") return textCharacters[text] ?? text;
  if (!characters.has(text) && text[0] === "\\" && text.length > 1) {
    let n = katex.__renderToDomTree(mode === "text" ? `\\text{${text}}` : text, { output: "mathml", strict: false });
    while (n.children?.length) n = n.children[0];
    characters.set(text, n.text ?? "");
  }
  return characters.get(text) ?? text;
}

const delimiter = (text) => ({ ".": "", "<": "⟨", ">": "⟩", "\\lt": "⟨", "\\gt": "⟩" })[text] ?? character({ text });

const accents = {
  hat: "\u0302", widehat: "\u0302", "^": "\u0302", tilde: "\u0303", widetilde: "\u0303", "~": "\u0303", bar: "\u0304", "=": "\u0304",
  check: "\u030c", widecheck: "\u030c", v: "\u030c", breve: "\u0306", u: "\u0306", acute: "\u0301", "'": "\u0301", grave: "\u0300",
  "`": "\u0300", dot: "\u0307", ".": "\u0307", ddot: "\u0308", '"': "\u0308", mathring: "\u030a", r: "\u030a", H: "\u030b", c: "\u0327",
  vec: "\u20d7", overrightarrow: "\u20d7", Overrightarrow: "\u20d7", overleftarrow: "\u20d6", overleftrightarrow: "\u20e1",
  overleftharpoon: "\u20d0", overrightharpoon: "\u20d1", textcircled: "\u20dd",
};

// The signs that stretch under or over a formula, or under a label, by the end of their commands' names.
const stretchySigns = Object.entries({
  Leftrightarrow: "⇔", leftrightarrow: "↔", twoheadrightarrow: "↠", twoheadleftarrow: "↞", hookrightarrow: "↪", hookleftarrow: "↩",
  Rightarrow: "⇒", Leftarrow: "⇐", rightarrow: "→", leftarrow: "←", mapsto: "↦", equal: "=", tofrom: "⇄", rightleftarrows: "⇄",
  leftrightharpoons: "⇋", harpoons: "⇌", equilibrium: "⇌", rightharpoonup: "⇀", rightharpoondown: "⇁", leftharpoonup: "↼",
  leftharpoondown: "↽", tilde: "∼", overgroup: "⏠", undergroup: "⏡",
});
const stretchySign = (label) => stretchySigns.find(([name]) => label.endsWith(name))?.[1] ?? "‾";

const emsPerUnit = { em: 1, ex: 0.431, mu: 1 / 18, mm: 0.285, cm: 2.85, in: 7.23, pc: 1.2, px: 0.1, sp: 0 };
const ems = ({ number, unit }) => +Math.max(-50, Math.min(50, number * (emsPerUnit[unit] ?? 0.1))).toFixed(3);

// wording returns the characters of a node that is only text, or else undefined.
function wording(n) {
  if (n.mode !== "text") return undefined;
  if (n.type === "spacing") return /break$/.test(n.text) ? "" : " ";
  if (n.type === "accent") return wording(n.base)?.concat(accents[n.label.slice(1)] ?? "").normalize("NFC");
  if (n.type !== "ordgroup") return n.text === undefined ? undefined : character(n);
  const parts = unwrapped(n.body).map(wording);
  return parts.includes(undefined) ? undefined : parts.join("");
}

// spellText writes the body of a \text, with words for each run of characters.
function spellText(notation, body, words) {
  const parts = [];
  let run = "";
  for (const n of unwrapped(body)) {
    if (wording(n) !== undefined) {
      run += wording(n);
      continue;
    }
    parts.push(run && words(run), spell(notation, n));
    run = "";
  }
  return notation.join([...parts, run && words(run)]);
}

// Each cell of an array is wrapped in its style, and in a group.
const cellBody = (cell) => [cell.type === "styling" ? cell.body : cell].flat().flatMap((n) => (n.type === "ordgroup" ? n.body : n));
const rowTag = (array, i) => (Array.isArray(array.tags?.[i]) ? array.tags[i] : undefined);
const isAligned = (array) => ["align", "alignat"].includes(array.colSeparationType);
const alignments = (array) => (array.cols ?? []).filter((column) => column.type === "align").map((column) => column.align);

// The rows of an align or a gather that is a whole formula can stand as the formula's own lines.
function wholeRows(nodes) {
  const list = unwrapped(nodes).filter((n) => n.type !== "kern");
  const only = list.length === 1 ? list[0] : undefined;
  if (only?.type === "ordgroup" || only?.type === "styling") return wholeRows(only.body);
  if (only?.type !== "array") return undefined;
  if (only.body.length === 1 && only.body[0].length === 1 && !rowTag(only, 0)) return wholeRows(cellBody(only.body[0][0]));
  return isAligned(only) || only.colSeparationType === "gather" ? only : undefined;
}
