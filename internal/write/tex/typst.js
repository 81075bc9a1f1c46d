// Typst's maths. pandoc's own conversion loses spaces, classes, alignment, rules and colours, and gives \! a whole em.
// words, tint, boxed, overlap and row-tag are functions of the template.
const typstNotation = (() => {
  const of = (nodes) => spell(typstNotation, nodes) || "zws";
  const quoted = (text) => `"${text.replace(/["\\]/g, "\\$&").replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")}"`;
  const escaped = (c) => (/[A-Za-z0-9α-ωΑ-Ω]/.test(c) ? c : `\\u{${c.codePointAt(0).toString(16)}}`);
  function glyph(text) {
    const [first = "\u200b", ...rest] = text.replace(/[\ufe00-\ufe0f]/g, "");
    if (rest[0] === "\u0338") return `cancel(${escaped(first)},angle:#25deg,length:#1em)`;
    return [first, ...rest].map(escaped).join(" ");
  }
  const classes = { bin: "vary", rel: "relation", open: "opening", close: "closing", punct: "punctuation", op: "large" };
  const classed = (family, text) => `class("${classes[family] ?? "normal"}",${text})`;
  const embedded = (call, nodes) => `#${call}$${of(nodes)}$);`;
  const fence = (family, text) => classed(family, glyph(delimiter(text ?? ".")));
  const ordinary = (n) => {
    const text = character(n);
    if (n.mode === "text" || /\p{Lo}/u.test(text) && !/[ℵ-ℸ]/.test(text)) return `#words(${quoted(text)});`;
    return /^[\p{L}\p{N}]$/u.test(text) ? glyph(text) : classed("ord", glyph(text));
  };
  const limited = (n, text) => {
    if (n.alwaysHandleSupSub && n.limits) return `limits(${text})`;
    return n.limits || n.alwaysHandleSupSub && n.type === "operatorname" ? `limits(${text},inline:#false)` : `scripts(${text})`;
  };
  const fonts = {
    mathrm: "upright", mathit: "italic", mathnormal: "italic", mathbf: "upright bold", boldsymbol: "bold", mathbb: "bb", mathcal: "cal",
    mathscr: "scr", mathfrak: "frak", mathsf: "upright sans", mathsfit: "sans", mathtt: "upright mono",
  };
  const textFonts = { "\\textbf": "bold", "\\textit": "italic", "\\emph": "italic", "\\texttt": "mono", "\\textsf": "sans" };
  const styles = { display: "display", text: "inline", script: "script", scriptscript: "sscript" };
  const styled = (style, text) => (styles[style] ? `${styles[style]}(${text},cramped:#false)` : text);
  const tag = (nodes) => (nodes ? embedded("row-tag(", nodes) : "");

  const alignedRow = (array, i) => array.body[i].map((cell, j) => {
    const gap = j > 0 && j % 2 === 0 && array.colSeparationType === "align" ? "#h(2em);" : "";
    return gap + spell(typstNotation, cellBody(cell));
  }).join("&") + tag(rowTag(array, i));

  function matrix(n) {
    const align = alignments(n), hline = [], vline = [];
    n.hLinesBeforeRow.forEach((lines, i) => lines.length && hline.push(i));
    let count = 0;
    for (const column of n.cols ?? []) column.type === "align" ? count++ : vline.push(count);
    const width = Math.max(...n.body.map((row) => row.length));
    const rows = n.body.map((row, i) => row.map((cell, j) => {
      const text = styled(cell.style, of(cellBody(cell))) + (j === row.length - 1 ? tag(rowTag(n, i)) : "");
      return { l: `&${text}`, r: `${text}&` }[align[j] ?? align.at(-1)] ?? text;
    }).join(","));
    const lines = `hline:(${hline.map((i) => `${i},`).join("")}),vline:(${vline.map((j) => `${Math.min(j, width)},`).join("")})`;
    const gaps = `column-gap:#${n.colSeparationType === "small" ? 0.3 : 0.9}em,row-gap:#${n.arraystretch < 1 ? 0 : 0.3}em`;
    return `mat(delim:#none,${gaps},augment:#(${lines},stroke:0.4pt),${rows.join(" ;")})`;
  }

  // Typst drops its own space beside an explicit one, and TeX adds the two.
  function arrange(list) {
    const isSpace = (n) => n.type === "kern" || n.type === "spacing" && !/break$/.test(n.text);
    const familyOf = (n) => n?.family ?? n?.mclass?.slice(1);
    return list.flatMap((n, i) => {
      if (!isSpace(n) || i > 0 && isSpace(list[i - 1])) return n;
      const [before, after] = [familyOf(list[i - 1]), familyOf(list.slice(i).find((next) => !isSpace(next)))];
      const mu = (before === "rel") !== (after === "rel") ? 5 : i > 0 && (before === "bin" || after === "bin") ? 4 : before === "punct" ? 3 : 0;
      return mu ? [{ type: "kern", dimension: { number: mu, unit: "mu" } }, n] : n;
    });
  }

  return {
    arrange,
    // A space beside text or a bar would show, so there is one only where two names would run together.
    join: (parts) => parts.reduce((all, next) => all + (/[\p{L}\p{N}]$/u.test(all.slice(-1)) && /^[\p{L}\p{N}]/u.test(next) ? " " : "") + next, ""),
    formula(nodes) {
      if (nodes.length === 1 && nodes[0].type === "tag") return this.formula(nodes[0].body) + tag(nodes[0].tag);
      const rows = wholeRows(nodes);
      return rows ? rows.body.map((_, i) => alignedRow(rows, i)).join(" \\ ") : of(nodes);
    },
    array(n) {
      if (n.body.flat().length === 0) return "";
      if (!isAligned(n)) return matrix(n);
      return `mat(delim:#none,row-gap:#0.6em,${n.body.map((_, i) => styled("display", alignedRow(n, i) || "zws")).join(" ;")})`;
    },
    mathord: ordinary,
    textord: ordinary,
    atom: (n) => classed(n.family, glyph(character(n))),
    ordgroup: (n) => (n.body.length === 1 && /ord$/.test(n.body[0].type) ? of(n.body) : classed("ord", of(n.body))),
    mclass: (n) => classed(n.mclass.slice(1), of(n.body)),
    supsub(n) {
      const base = n.base?.type === "horizBrace" ? `limits(${of(n.base)})` : n.base?.type === "atom" ? `scripts(${of(n.base)})` : of(n.base);
      const script = (side, node) => (node ? `,${side}:${of(node.type === "ordgroup" ? node.body : node)}` : "");
      return `attach(${base}${script("t", n.sup)}${script("b", n.sub)})`;
    },
    op(n) {
      if (n.symbol) return limited(n, glyph({ "\\oiint": "∯", "\\oiiint": "∰" }[n.name] ?? character({ text: n.name })));
      if (n.suppressBaseShift !== undefined) return limited(n, classed("ord", of(n.body)));
      return limited(n, `op(${n.body ? of(n.body) : quoted(n.name.slice(1))})`);
    },
    operatorname: (n) => limited(n, `op(upright(${of(n.body.map((part) => (part.text === "-" ? { ...part, type: "textord", mode: "text" } : part)))}))`),
    genfrac(n) {
      const [above, below] = [of(n.numer), of(n.denom)];
      if (!n.hasBarLine && n.leftDelim === "(") return styled(n.size, `binom(${above},${below})`);
      const stack = n.hasBarLine ? `frac(${above},${below})` : `mat(delim:#none,${above} ;${below})`;
      return styled(n.size, n.leftDelim || n.rightDelim ? `lr(${fence("open", n.leftDelim)}${stack}${fence("close", n.rightDelim)})` : stack);
    },
    sqrt: (n) => (n.index ? `root(${of(n.index)},${of(n.body)})` : `sqrt(${of(n.body)})`),
    leftright: (n) => `lr(${fence("open", n.left)}${of(n.body)} ${fence("close", n.right)})`,
    middle: (n) => classed("ord", `mid(${glyph(delimiter(n.delim))})`),
    delimsizing: (n) => classed(n.mclass.slice(1), `lr(${fence("open", n.delim)},size:#${0.6 * n.size + 0.6}em)`),
    accent(n) {
      const mark = accents[n.label.slice(1)];
      return mark ? `accent(${of(n.base)},${glyph(mark)})` : `attach(limits(${of(n.base)}),t:stretch(${glyph(stretchySign(n.label))}))`;
    },
    accentUnder: (n) => `attach(limits(${of(n.base)}),b:${glyph(stretchySign(n.label))})`,
    overline: (n) => `overline(${of(n.body)})`,
    underline: (n) => `underline(${of(n.body)})`,
    horizBrace: (n) => `${n.label.slice(1)}(${of(n.base)})`,
    xArrow(n) {
      const arrow = `stretch(${glyph(stretchySign(n.label))},size:#(100%+0.8em))`;
      return classed("rel", `attach(limits(${arrow}),t:${of(n.body)}${n.below ? `,b:${of(n.below)}` : ""})`);
    },
    enclose(n) {
      if (!/cancel|sout/.test(n.label)) return embedded(`boxed(${quoted(n.backgroundColor ?? "")},${n.label !== "\\colorbox"},`, n.body);
      return `cancel(${of(n.body)}${{ "\\bcancel": ",inverted:#true", "\\xcancel": ",cross:#true", "\\sout": ",angle:#90deg" }[n.label] ?? ""})`;
    },
    font: (n) => (fonts[n.font] ?? "upright").split(" ").reduce((text, name) => `${name}(${text})`, of(n.body)),
    pmb: (n) => `bold(${of(n.body)})`,
    text: (n) => spellText(typstNotation, n.body, (run) => `#words(${quoted(run)}${textFonts[n.font] ? `,style:"${textFonts[n.font]}"` : ""});`),
    verb: (n) => `#words(${quoted(n.body)},style:"mono");`,
    color: (n) => embedded(`tint(${quoted(n.color)},`, n.body),
    styling: (n) => styled(n.style, of(n.body)),
    sizing: (n) => embedded(`text(size:${[0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.2, 1.44, 1.728, 2.074, 2.488][n.size - 1]}em,`, n.body),
    kern: (n) => `#h(${ems(n.dimension)}em);`,
    // A line breaks only after an operator, so an unseen one stands for \allowbreak.
    spacing: (n) => ({ "\\nobreak": "", "\\allowbreak": '#h(-0.3em);class("binary",zws)' })[n.text] ?? "#h(0.33em);",
    cr: (n) => (n.newLine ? " \\ " : ""),
    phantom: (n) => embedded("hide(", n.body),
    hphantom: (n) => embedded("hide(", n.body),
    vphantom: (n) => `#overlap(0,hide($${of(n.body)}$));`,
    lap: (n) => embedded(`overlap(${{ llap: 1, clap: 0.5 }[n.alignment] ?? 0},`, n.body),
    rule: (n) => (n.width.number > 0 ? `#box(width:${ems(n.width)}em,height:${Math.max(0, ems(n.height))}em,fill:black);` : ""),
  };
})();
