// The small part of TeX that pandoc turns into Word's equations. Colours and sizes are left out.
const plainNotation = (() => {
  const of = (nodes) => spell(plainNotation, nodes);
  const group = (nodes) => `{${of(nodes?.type === "ordgroup" ? nodes.body : nodes)}}`;
  const words = (text, command = "\\text") =>
    `${command}{${text.replace(/[{}$%&#_]/g, "\\$&").replace(/\\(?![{}$%&#_])/g, "∖").replaceAll("~", "∼").replaceAll("^", "ˆ")}}`;
  const nothing = words("\u200b");
  const spellings = { "\\": "\\backslash ", "‖": "\\Vert ", "−": "-", '"': words("”"), "`": words("‘"), "^": words("^"), "~": "\\sim " };
  const glyph = (text) => spellings[text] ?? ([...text].length > 1 ? words(text) : text.replace(/[{}$%&#_]/, "\\$&"));
  const fences = { "⟨": "langle", "⟩": "rangle", "⌊": "lfloor", "⌋": "rfloor", "⌈": "lceil", "⌉": "rceil", "⟦": "llbracket", "⟧": "rrbracket" };
  function fence(text) {
    const sign = delimiter(text ?? ".");
    return fences[sign] ? `\\${fences[sign]} ` : glyph({ "⟮": "(", "⟯": ")" }[sign] ?? sign) || ".";
  }
  const symbol = (n) => (n.mode === "text" ? words(character(n)) : glyph(character(n)));
  const namedAccents = {
    "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u030c": "check", "\u0306": "breve", "\u0301": "acute", "\u0300": "grave",
    "\u0307": "dot", "\u0308": "ddot", "\u030a": "mathring", "\u20d7": "vec", "\u20d6": "overleftarrow", "\u20e1": "overleftrightarrow",
  };
  const fonts = { mathnormal: "mathit", mathsfit: "mathsf" };
  const tag = (nodes) => (nodes ? `\\qquad ${of(nodes)}` : "");
  const name = (nodes) => unwrapped(nodes).map((n) => (n.type === "kern" ? " " : n.text ? character(n) : name(n.body))).join("");
  const operator = (n, text) => `\\operatorname${n.limits || n.alwaysHandleSupSub ? "*" : ""}{${text.replace(/[^\p{L}\p{N} ]/gu, glyph)}}`;

  const mates = { "|": "|", "‖": "‖" };
  const signOf = (n) => (n?.type === "delimsizing" ? delimiter(n.delim) : ["atom", "textord"].includes(n?.type) && n.mode !== "text" ? character(n) : "");
  const sideOf = (n) => (signOf(n) in mates || !/^[!?]?$/.test(signOf(n)) ? n.family ?? n.mclass?.slice(1) : undefined);
  const asText = (text) => ({ type: "textord", mode: "text", text });

  // Word's own editor pairs brackets, and LibreOffice cannot read one that is alone unless it is text.
  function paired(list) {
    const done = [], open = [];
    for (const n of list) {
      const base = n.type === "supsub" ? unwrapped(n.base)[0] : n, sign = signOf(base), side = sideOf(base);
      const rebased = (other) => (n === base ? other : { ...n, base: other });
      const last = open.at(-1);
      if (last && (sign in mates ? last.sign === sign && side !== "open" : side === "close" && open.some((o) => !(o.sign in mates)))) {
        while (!(sign in mates) && open.at(-1).sign in mates) open.pop();
        const { at, sign: left } = open.pop();
        done.push(rebased({ type: "leftright", left, right: sign, body: done.splice(at).slice(1) }));
      } else if (sign in mates || side === "open" || side === "close") {
        if (n === base && side !== "close") open.push({ at: done.length, sign });
        done.push(rebased(asText(sign)));
      } else {
        done.push(n);
      }
    }
    return done;
  }

  // Nor can it read an operator that lacks an operand, as in x^* or at the start of a row.
  function arrange(nodes) {
    const list = paired(nodes.filter((n) => n.type !== "ordgroup" || n.body.length > 0));
    const isOperator = (n) => n?.type === "xArrow" || ["bin", "rel"].includes(n?.family ?? n?.mclass?.slice(1)) || signOf(n) === "/";
    if (list.length === 1 && signOf(list[0]) && isOperator(list[0])) return [asText(signOf(list[0]))];
    const filled = list.flatMap((n, i) => {
      const lacksLeft = isOperator(n) && (i === 0 || isOperator(list[i - 1])) && !"+−±∓".includes(signOf(n) || "none");
      return lacksLeft ? [asText("\u200b"), n] : n;
    });
    return isOperator(list.at(-1)) ? [...filled, asText("\u200b")] : filled;
  }

  return {
    arrange,
    join: (parts) => parts.join(""),
    formula(nodes) {
      const lines = [[]];
      for (const n of nodes) n.type === "cr" ? lines.push([]) : lines.at(-1).push(n);
      return lines.length > 1 ? `\\begin{array}{c}${lines.map(group).join("\\\\")}\\end{array}` : of(nodes);
    },
    tag: (n) => of(n.body) + tag(n.tag),
    array(n) {
      if (n.body.flat().length === 0) return "";
      const given = alignments(n), width = Math.max(...n.body.map((row) => row.length));
      const align = Array.from({ length: width }, (_, j) => given[j] ?? given.at(-1) ?? "c");
      // pandoc writes columns that go right and left with marks that LibreOffice shows, so the rows' numbers make a further one.
      const extra = /^(rl)+r?$/.test(align.join("")) || n.body.some((_, i) => rowTag(n, i));
      const cell = (text) => `{${text || nothing}}`;
      const rows = n.body.map((row, i) => {
        const cells = align.map((_, j) => cell(row[j] && of(cellBody(row[j]))));
        return (extra ? [...cells, cell(tag(rowTag(n, i)))] : cells).join("&");
      });
      return `\\begin{array}{${align.join("")}${extra ? "c" : ""}}${rows.join("\\\\")}\\end{array}`;
    },
    mathord: symbol,
    textord: symbol,
    atom: symbol,
    ordgroup: group,
    mclass: (n) => group(n.body),
    supsub(n) {
      if (n.base?.suppressBaseShift !== undefined) return `\\${n.sup ? "overset" : "underset"}${group(n.sup ?? n.sub)}${group(n.base.body)}`;
      // LibreOffice wants an operand inside a lim, and pandoc puts it after.
      if (/^lim/.test(n.base?.name?.slice(1) ?? (n.base?.type === "operatorname" ? name(n.base.body) : "")) && !n.sup) {
        return `\\underset${group(n.sub)}{${words(n.base.name?.slice(1) ?? name(n.base.body))}}\\,`;
      }
      const base = ["op", "operatorname", "horizBrace"].includes(n.base?.type) ? of(n.base) : `{${of(n.base) || nothing}}`;
      return base + (n.sub ? `_${group(n.sub)}` : "") + (n.sup ? `^${group(n.sup)}` : "");
    },
    op(n) {
      if (n.symbol) return n.name === "\\smallint" ? "\\int " : `${n.name} `;
      return n.body ? group(n.body) : operator(n, n.name.slice(1));
    },
    operatorname: (n) => operator(n, name(n.body)),
    genfrac(n) {
      const stack = n.hasBarLine ? `\\frac${group(n.numer)}${group(n.denom)}` : `\\begin{matrix}${group(n.numer)}\\\\${group(n.denom)}\\end{matrix}`;
      return n.leftDelim || n.rightDelim ? `\\left${fence(n.leftDelim)}${stack}\\right${fence(n.rightDelim)}` : stack;
    },
    sqrt: (n) => `\\sqrt${n.index ? `[${group(n.index)}]` : ""}${group(n.body)}`,
    leftright: (n) => `\\left${fence(n.left)}${of(n.body)}\\right${fence(n.right)}`,
    middle: (n) => words(delimiter(n.delim)),
    delimsizing: (n) => glyph(delimiter(n.delim)),
    accent(n) {
      const command = namedAccents[accents[n.label.slice(1)]];
      return command ? `\\${command}${group(n.base)}` : `\\overset{${stretchySign(n.label)}}${group(n.base)}`;
    },
    accentUnder: (n) => `\\underset{${stretchySign(n.label)}}${group(n.base)}`,
    overline: (n) => `\\overline${group(n.body)}`,
    underline: (n) => `\\underline${group(n.body)}`,
    horizBrace: (n) => n.label + group(n.base),
    xArrow: (n) => `\\overset${group(n.body)}{${n.below ? `\\underset${group(n.below)}` : ""}{${stretchySign(n.label)}}}`,
    enclose: (n) => (/cancel|sout/.test(n.label) ? "\\cancel" : "\\boxed") + group(n.body),
    font: (n) => `\\${fonts[n.font] ?? n.font}${group(n.body)}`,
    pmb: (n) => `\\boldsymbol${group(n.body)}`,
    text: (n) => spellText(plainNotation, n.body, (run) => words(run, /^\\text(bf|it|tt|sf)$/.test(n.font) ? n.font : undefined)),
    verb: (n) => words(n.body, "\\texttt"),
    color: (n) => group(n.body),
    styling: (n) => group(n.body),
    sizing: (n) => group(n.body),
    kern(n) {
      const width = ems(n.dimension);
      return width > 0.7 ? "\\quad ".repeat(Math.round(width)) : width > 0.2 ? "\\;" : width > 0 ? "\\," : "";
    },
    spacing: (n) => (/break$/.test(n.text) ? "" : "\\ "),
    cr: () => "\\quad ",
    phantom: (n) => `\\phantom${group(n.body)}`,
    hphantom: (n) => `\\phantom${group(n.body)}`,
    vphantom: () => "",
    lap: (n) => group(n.body),
    rule: (n) => (n.width.number > 0 && n.height.number > 0 ? "▬" : ""),
  };
})();
