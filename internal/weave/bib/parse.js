const file = require("@citation-js/plugin-bibtex/lib/input/file.js");
const entries = require("@citation-js/plugin-bibtex/lib/input/entries.js");
const known = require("@citation-js/plugin-bibtex/lib/input/constants.js");

// The parser would drop a name that no @string defines. Here it stands for itself, and is noted.
let undefinedNames;
const readPart = file.bibtexGrammar.rules.ExpressionPart;
file.bibtexGrammar.rules.ExpressionPart = function () {
  if (!this.matchToken("identifier") || Object.hasOwn(this.state.strings, this.token.value.toLowerCase())) return readPart.call(this);
  const name = this.consumeToken("identifier").value;
  undefinedNames.add(name);
  return name;
};

// parse turns BibTeX into CSL-JSON, and returns {entries, faults, undefinedNames} as JSON.
function parse(text) {
  const result = { entries: [], faults: [] };
  undefinedNames = new Set();
  // read halves a run of pieces until each fault is alone in one, so that a broken entry spoils no other.
  function read(pieces, strings) {
    try {
      result.entries = result.entries.concat(convert(strings + pieces.map((piece) => piece.text).join("")));
      return strings + pieces.map((piece) => (piece.type === "string" ? piece.text : "")).join("");
    } catch (error) {
      if (error instanceof InternalError) throw error;
      const half = pieces.length >> 1;
      if (half > 0) return read(pieces.slice(half), read(pieces.slice(0, half), strings));
      result.faults.push({ line: pieces[0].line, above: countLines(strings), message: error.message });
      return strings;
    }
  }
  read(split(text), "");
  return JSON.stringify({ ...result, undefinedNames: [...undefinedNames] });
}

const countLines = (text) => text.split("\n").length - 1;

// split cuts the text before each entry, and drops comments, in which the parser would start an entry at any @.
function split(whole) {
  let line = 1;
  return whole.replace(/^[ \t]*%.*@.*/gm, "").split(/^(?=[ \t]*@\w+\s*[{(])/m).map((text) => {
    const piece = { text, line, type: /^\s*@(\w+)\s*[{(]/.exec(text)?.[1].toLowerCase() ?? "comment" };
    line += countLines(text);
    return piece;
  }).filter((piece) => piece.type !== "comment");
}

function convert(text) {
  const raw = file.parse(text);
  for (const { properties } of raw) {
    for (const [field, value] of Object.entries(properties)) {
      properties[field] = ["doi", "url", "eprint"].includes(field) ? address(String(value)) : simpleTeX(String(value));
    }
    for (const role of ["author", "editor"]) properties[role] &&= familyFirst(String(properties[role]));
  }
  return entries.parse(raw).map((entry, i) => ({
    ...entry, id: raw[i].label, reading: raw[i].properties.yomi, ...eprint(raw[i].properties),
    type: raw[i].type === "manual" ? "book" : entry.type, // R's citation() makes a manual of each package
  }));
}

// An East Asian name starts with the family name, which BibTeX would take for the given one.
function familyFirst(names) {
  const eastAsian = /^([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]+)\s+([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]+)$/u;
  return names.split(/\s+and\s+/).map((name) => name.trim().replace(eastAsian, "$1, $2")).join(" and ");
}

const eprint = (fields) => ({ eprint: fields.eprint, "eprint-type": fields.archiveprefix ?? fields.eprinttype });

// address removes what keeps LaTeX from reading an address as commands.
function address(text) {
  return text.trim().replace(/^\\url\{(.*)\}$/, "$1").replace(/\\textunderscore\b ?/g, "_").replace(/\\+([_%&#$~])/g, "$1").replace(/[{}]/g, "");
}

const argument = String.raw`\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-zA-Z]+|[^\s{}\\$])`;
const command = (names, count) => new RegExp(String.raw`\\(${names})(?![a-zA-Z])` + argument.repeat(count), "g");
const inside = (group) => group.replace(/^\{(.*)\}$/s, "$1");
const grouped = (group) => (/^(?:\\?[a-zA-Z]+|[\d.]+)$/.test(inside(group)) ? `{${inside(group)}}` : `({${inside(group)}})`);
const accents = { hat: "\u0302", widehat: "\u0302", bar: "\u0304", overline: "\u0304", tilde: "\u0303", widetilde: "\u0303", dot: "\u0307", vec: "\u20d7" };
const numberSets = { C: "ℂ", N: "ℕ", P: "ℙ", Q: "ℚ", R: "ℝ", Z: "ℤ" };
// The parser knows the Greek letters, but not these.
Object.assign(known.mathCommands, {
  infty: "∞", times: "×", le: "≤", leq: "≤", ge: "≥", geq: "≥", ne: "≠", neq: "≠", to: "→", rightarrow: "→",
  pm: "±", cdot: "·", ell: "ℓ", sim: "∼", approx: "≈", in: "∈", subset: "⊂", partial: "∂", nabla: "∇", sum: "∑",
  prod: "∏", int: "∫", ldots: "…", dots: "…", cdots: "⋯", circ: "∘", ast: "∗", star: "⋆", mid: "|", prime: "′",
  otimes: "⊗", oplus: "⊕", cup: "∪", cap: "∩", langle: "⟨", rangle: "⟩", ll: "≪", gg: "≫", equiv: "≡", propto: "∝",
  perp: "⊥", top: "⊤",
});
const tables = ["commands", "mathCommands", "diacritics", "argumentCommands", "formattingCommands", "formattingEnvs", "mathScriptFormatting"];
const isKnown = (name) => name === "begin" || name === "end" || tables.some((table) => name in known[table]);

// Each rule rewrites TeX that the parser would print as a command, or would run into its argument.
const rules = [
  [/\{\\relax\s*([^{}]*)\}/g, "$1"], // with its braces, {\relax Th}omas would start in lower case, as "van" does
  [command("noopsort|noop|SortNoop", 1), ""],
  [/\\(?:relax|protect|xspace|left|right|displaystyle)(?![a-zA-Z])\s*|(?<!\\)\\[-/!@]/g, ""],
  [/(?<!\\)\\[,;: ]/g, " "],
  [/\\((?:La|Bib)?TeX)(?![a-zA-Z])/g, "{$1}"],
  [/ (\\[a-zA-Z]+) (?=.*\$)/g, (typed, name) => (name.slice(1) in known.mathCommands ? ` {${name}} ` : typed)], // keeps the space after ×
  [/\\\((.*?)\\\)/g, "$$$1$$"],
  [command("ensuremath", 1), (_, _name, x) => `$${inside(x)}$`],
  [/\\sqrt\[([^\]]*)\]/g, "^{$1}\\sqrt"],
  [command("sqrt", 1), (_, _name, x) => "√" + grouped(x)],
  [command("[dt]?frac", 2), (_, _name, x, y) => grouped(x) + "/" + grouped(y)],
  [command(Object.keys(accents).join("|"), 1), (_, name, x) => `{${inside(x)}}${accents[name]}`],
  [command("mathbb", 1), (_, _name, x) => `{${numberSets[inside(x)] ?? inside(x)}}`],
  [command("math(?:cal|scr|frak|rm|sf|tt|bf|it)|boldsymbol|bm|operatorname|text|textnormal|[mh]box|natexlab", 1), (_, _name, x) => `{${inside(x)}}`],
  [/(\w?)\\(log|ln|exp|sin|cos|tan|min|max|lim|det|sup|inf)(?![a-zA-Z])/g, (_, before, name) => `${before && before + " "}{${name}}`],
];

function simpleTeX(text) {
  text = text.replace(/\\url\{[^{}]*\}/g, (url) => url.replace(/\\?~/g, "\\textasciitilde{}")); // elsewhere a ~ is a space
  // Each pass opens one more level of commands within commands.
  for (let pass = 0; pass < 4 && text.includes("\\"); pass++) {
    for (const [pattern, replacement] of rules) text = text.replace(pattern, replacement);
  }
  // A command that remains unknown shows as typed, with its braces.
  return text.replace(/\\([a-zA-Z]+)\{([^{}]*)\}/g, (typed, name, x) => (x === "" || isKnown(name) ? typed : `\\${name}\\{${x}\\}`));
}
