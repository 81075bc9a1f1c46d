const file = require("@citation-js/plugin-bibtex/lib/input/file.js");
const entries = require("@citation-js/plugin-bibtex/lib/input/entries.js");

// parse turns BibTeX into CSL-JSON, and returns {entries, faults} as JSON.
function parse(text) {
  const result = { entries: [], faults: [] };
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
  return JSON.stringify(result);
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
    for (const role of ["author", "editor"]) properties[role] &&= familyFirst(String(properties[role]));
  }
  return entries.parse(raw).map((entry, i) => ({
    ...entry, id: raw[i].label, reading: raw[i].properties.yomi,
    type: raw[i].type === "manual" ? "book" : entry.type, // R's citation() makes a manual of each package
  }));
}

// An East Asian name starts with the family name, which BibTeX would take for the given one.
function familyFirst(names) {
  const eastAsian = /^([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]+)\s+([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}]+)$/u;
  return names.split(/\s+and\s+/).map((name) => name.trim().replace(eastAsian, "$1, $2")).join(" and ");
}
