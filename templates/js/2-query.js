// What a search's words match. It goes by substrings, which need no word boundaries and so suit Japanese too.

// Width, case and accents make no difference. Only Latin accents go: the marks of kana change the word.
const foldRun = (run) => run.normalize("NFKD").replace(/[\u0300-\u036f\u200b\u2061-\u2064]/g, "").normalize("NFC").toLowerCase()
  .replace(/[−–—‐]/g, "-").replace(/[‘’]/g, "'").replace(/[“”「」]/g, '"').replace(/ς/g, "σ");

// Most of a book is ASCII, or the same few signs again and again.
const foldedRuns = new Map();
function foldOnce(run) {
  if (!foldedRuns.has(run)) foldedRuns.set(run, foldRun(run));
  return foldedRuns.get(run);
}
const fold = (text) => text.replace(/[^ -~]+/g, foldOnce).toLowerCase();

const greek = [..."αβγδεζηθικλμνξοπρστυφχψω"];
const names = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu
  nu xi omicron pi rho sigma tau upsilon phi chi psi omega`.split(/\s+/);
const gap = "[-\\s_^]*";

// A Greek letter and its name stand for each other. Any word may be hyphenated.
function spell(piece) {
  const letter = Math.max(greek.indexOf(piece), names.indexOf(piece));
  if (letter >= 0) return `(?:${greek[letter]}|(?<![a-z])${names[letter]}${piece === names[letter] ? "" : "(?![a-z])"})`;
  return [...piece].map((character) => character.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&")).join("-?");
}

function pattern(text) {
  const pieces = text.match(/[a-z]+|[\d.]+|[^-\s_^]/gu) ?? [];
  const isSquare = (i) => /^(squared?|2)$/.test(pieces[i]) && (greek.includes(pieces[i - 1]) || names.includes(pieces[i - 1]));
  return new RegExp(pieces.map((piece, i) => (isSquare(i) ? "(?:squared?|\\w?2)" : spell(piece))).join(gap), "g");
}

// unfold turns an offset in the folded text into one in the text, by bisection.
function unfold(text, offset) {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (fold(text.slice(0, middle)).length <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

report.query = {
  fold,
  unfold,

  // read returns the terms of a query, each a word or a quoted phrase, with their patterns and one for all of them in a row.
  read(typed) {
    const terms = (fold(typed).match(/"[^"]*"?|[^\s"]+/g) ?? []).map((term) => term.replaceAll('"', "")).filter((term) => /[^-\s_^]/.test(term));
    return { terms, patterns: terms.map(pattern), whole: pattern(terms.join(" ")) };
  },

  // spans returns where a folded text has the whole query, or else any of its terms, in order and without overlaps.
  spans({ patterns, whole }, text) {
    const found = text.search(whole) >= 0 ? [whole] : patterns;
    const any = new RegExp(found.map(({ source }) => source).join("|"), "g");
    return [...text.matchAll(any)].map((match) => [match.index, match.index + match[0].length]);
  },
};
