// Displayed equations, and what formulas call.
#import "theme.typ": *

// An equation too wide for its column is set smaller. Its number stands at the right edge, and so do those of its rows.
#let equation(number: "", body) = block(width: 100%, spacing: 1.05em, layout(room => context {
  let edge = here().position().x + room.width
  let tag = if number != "" [(#number)]
  let (width, height) = measure(body)
  let reserved = if tag == none { 0pt } else { measure(tag).width + 1em.to-absolute() }
  let tagged = measure({ show <row-tag>: none; body }).width
  show math.equation.where(block: true): set block(breakable: height > 0.3 * text-height)
  if width + reserved > room.width or tagged < width and 2 * width - tagged > room.width {
    let factor = (room.width - reserved) / width
    grid(columns: (1fr, auto), align: (center + horizon, horizon), shrunk(box(width: width + 0.1pt, body), factor), tag)
  } else {
    show <row-tag>: it => box(width: 0pt, height: 0pt, context {
      place(left + bottom, dx: edge - here().position().x - room.width, box(width: room.width, align(right, it.body)))
    })
    let lead = calc.min(reserved, room.width - width - reserved)
    if tag == none { body } else { grid(columns: (lead, 1fr, reserved), align: (auto, center, right + horizon), [], body, tag) }
  }
}))

#let row-tag(body) = [#box(inset: (left: 1.5em), body)<row-tag>]

#let words(body, style: "plain") = {
  let face = (bold: math.bold, italic: math.italic, mono: math.mono, sans: math.sans).at(style, default: math.upright)
  math.upright(face(text(body.replace(" ", "\u{a0}"))))
}

// A formula within a line, which cannot break. One that is nearly as wide as the page is set smaller.
#let unbroken(body) = context {
  set text(top-edge: "bounds", bottom-edge: "bounds") // so that the lines around it make room
  if measure(body).width > 0.6 * text-width { fitted(body) } else { body }
}

#let colour(name) = if name.match(regex("^#([0-9a-fA-F]{3}){1,2}$")) != none { rgb(name) } else {
  rgb((
    red: "f00", green: "008000", blue: "00f", cyan: "0ff", magenta: "f0f", yellow: "ff0", white: "fff", gray: "808080", grey: "808080",
    darkgray: "a9a9a9", lightgray: "d3d3d3", brown: "a52a2a", lime: "0f0", olive: "808000", orange: "ffa500", pink: "ffc0cb",
    purple: "800080", teal: "008080", violet: "ee82ee", navy: "000080", maroon: "800000", darkred: "8b0000", darkblue: "00008b",
    darkgreen: "006400", darkorange: "ff8c00", forestgreen: "228b22", royalblue: "4169e1", steelblue: "4682b4", crimson: "dc143c",
    lightblue: "add8e6", lightgreen: "90ee90", lightyellow: "ffffe0", aqua: "0ff",
  ).at(lower(name), default: "000"))
}

#let tint(name, body) = text(fill: colour(name), body)

#let boxed(ground, framed, body) = context {
  let tight = text(top-edge: "bounds", bottom-edge: "bounds", math.equation(math.display(body)))
  let depth = measure({
    set par(leading: 20em)
    text(top-edge: "baseline", bottom-edge: "bounds", math.equation(math.display(body)))
  }).height
  box(stroke: if framed { 0.4pt }, fill: if ground != "" { colour(ground) }, inset: 0.3em, baseline: depth + 0.3em, tight)
}

// Takes no room. A share of its width lies to the left.
#let overlap(share, body) = context {
  let width = measure(body).width
  h(-share * width) + body + h((share - 1) * width)
}
