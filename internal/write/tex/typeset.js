// typeset returns a formula as HTML, or else its fault as JSON. The preamble defines the macros that it uses.
function typeset(source, preamble, display) {
  return attempt(source, preamble, display, (options) => markup(katex.__renderToDomTree(source, options)));
}

// attempt gives KaTeX's options to work, whose result starts with <.
function attempt(source, preamble, display, work) {
  const macros = {};
  try {
    if (preamble) katex.__parse(preamble, { macros, globalGroup: true, strict: false, maxExpand });
    return work({ macros, displayMode: display, strict: false, trust, maxExpand, maxSize: 500 });
  } catch (error) {
    if (!(error instanceof katex.ParseError)) throw error;
    // A position may lie in a macro's body. It is the formula's own only if the message underlines the same text.
    const culprit = source.substr(error.position, error.length).replace(/[\s\S]/g, "$&\u0332");
    const before = error.position !== undefined && error.message.includes(culprit) ? source.slice(0, error.position) : "";
    return JSON.stringify({ message: error.rawMessage, before });
  }
}

const maxExpand = 100000;

// Without the error, KaTeX would print a command that it does not trust in red, and go on.
function trust({ command, protocol }) {
  if (["\\href", "\\url"].includes(command) && ["http", "https", "mailto", "_relative"].includes(protocol)) return true;
  if (command === "\\htmlClass") return true;
  throw new katex.ParseError(`${command} is not allowed ${protocol ? "with this address" : "in a formula"}`);
}
