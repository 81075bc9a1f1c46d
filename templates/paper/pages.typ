// The page, the title, the contents and the headings. A part has rank -1, a chapter 0, and sections 1 and more.
#import "theme.typ": *

#let numbered(entry) = if entry.number == "" { entry.title } else [#entry.number#h(0.7em)#entry.title]

// The chapter on the left, and the section on the right. A page that opens a chapter has neither.
#let running-head() = context {
  let page = here().page()
  let entries = query(<report-heading>).filter(e => e.value.rank <= 1 and e.location().page() <= page)
  let openings = entries.filter(e => e.value.rank < 1)
  let sides = if settings.article {
    if page > 1 { (settings.title, none) }
  } else if openings != () and openings.last().location().page() < page {
    (numbered(openings.last().value), if entries.last().value.rank == 1 { numbered(entries.last().value) })
  }
  if sides == none { return }
  set text(font: sans-font, size: 0.76em, fill: muted)
  set par(justify: false)
  block(width: 100%, stroke: (bottom: hairline), inset: (bottom: 0.6em), grid(
    columns: (auto, 1fr), column-gutter: 2em, align: (left + bottom, right + bottom), ..sides,
  ))
}

#let book(body) = {
  set document(title: settings.title, author: settings.authors, date: if "dated" in sys.inputs { auto })
  set page(
    width: settings.width * 1pt, height: settings.height * 1pt, margin: margin, numbering: "1", header: running-head(),
    footer: context if page.numbering != none { align(center, text(font: sans-font, size: 0.8em, fill: muted, counter(page).display())) },
  )
  set text(font: serif-font, size: settings.size * 1pt, lang: settings.lang)
  set par(justify: true, leading: if settings.lang == "ja" { 0.85em } else { 0.66em }, spacing: 1.05em)
  set smartquote(enabled: false)
  set list(indent: 0.8em, marker: ([•], [–]))
  set enum(indent: 0.6em)
  set terms(hanging-indent: 1.5em)
  set footnote.entry(separator: line(length: 25%, stroke: hairline), gap: 0.6em)
  set super(typographic: false)
  set sub(typographic: false)
  set raw(tab-size: 4)
  show raw: set text(font: mono-font, size: 1.05em, hyphenate: false)
  show link: it => if type(it.dest) == str { text(fill: blue-ink, it) } else { it }
  show math.equation: set text(font: maths-font, weight: 400)
  show quote.where(block: true): it => block(inset: (x: 2em), text(size: 0.96em, it.body))
  body
}

#let contents() = context {
  set par(justify: false)
  for found in query(<report-heading>).filter(e => e.value.listed) {
    let (rank, number, title) = found.value
    let folio = str(counter(page).at(found.location()).first())
    let depth = if settings.article { rank - 1 } else { rank }
    let entry(indent, width, filler) = link(found.location(), grid(
      columns: (indent, if number == "" { 0pt } else { auto }, 1fr, 2.2em), align: (left, left, left, right + bottom),
      [], [#box(width: calc.max(width.to-absolute(), measure(number).width + 0.7em.to-absolute()), number)], [#title #box(width: 1fr, filler)], folio,
    ))
    if rank < 0 {
      block(above: 2em, below: 1em, sticky: true, link(found.location(), label-text(title, fill: blue-ink, size: 1.05em)))
    } else if depth == 0 {
      block(above: 1.15em, below: 0.62em, sticky: true, label-text(entry(0pt, 2em, none)))
    } else {
      block(spacing: 0.56em, entry(1.8em + (depth - 1) * 2.6em, 2em + depth * 0.6em, text(fill: luma(140), repeat(gap: 0.45em)[.])))
    }
  }
}

#let front(title: none, subtitle: none, date: none, authors: (), abstract) = {
  set par(justify: false, leading: 0.5em)
  set text(hyphenate: false)
  if settings.article {
    align(center, block(below: 2em, {
      if title != none { block(below: 1.2em, label-text(title, size: 1.8em)) }
      if subtitle != none { block(below: 1.2em, text(font: sans-font, size: 1.15em, fill: muted, subtitle)) }
      if authors != () { block(text(size: 1.1em, authors.map(box).join([#h(1.5em) ]))) }
      if date != none { block(text(fill: muted, date)) }
    }))
    { set par(justify: true, leading: 0.62em); abstract }
    if settings.contents { block(below: 2em, label-text(settings.contents-title, size: 1.2em) + contents()) }
    return
  }
  if title != none {
    page(numbering: none, {
      v(1fr)
      block(width: 100%, stroke: (bottom: 1.5pt + blue-ink), inset: (bottom: 1.8em), below: 1.8em, label-text(title, size: 2.7em))
      if subtitle != none { block(below: 3em, text(font: sans-font, size: 1.45em, fill: muted, subtitle)) }
      for author in authors { block(text(size: 1.35em, author)) }
      v(2fr)
      text(size: 1.1em, fill: muted, date)
    })
  }
  if settings.contents {
    page(numbering: "i", {
      show heading: it => block(inset: (top: 2em), below: 2em, label-text(it.body, size: settings.size * 2pt))
      heading(settings.contents-title)
      contents()
    })
  }
  counter(page).update(1)
}

#let section(rank: 1, in-part: false, listed: true, id: "", number: "", title: none, notes: none) = {
  if rank < 1 {
    pagebreak(weak: true)
    counter(footnote).update(0)
  }
  let marks = [#anchor(id)#metadata((rank: rank, number: number, title: title, listed: listed))<report-heading>]
  if title == none { return marks }
  let size = settings.size * 1pt
  show heading: it => {
    set par(justify: false, leading: 0.45em)
    set text(size: size, hyphenate: false)
    if rank < 0 {
      block(width: 100%, inset: (top: 0.3 * text-height, bottom: 1.5em), stroke: (bottom: 1pt + blue-ink), below: 2em, {
        marks + label-text(title + notes, fill: blue-ink, size: 2.1em)
      })
    } else if rank == 0 {
      block(width: 100%, inset: (top: 2.5em, bottom: 1.2em), stroke: (bottom: 0.8pt + blue-ink), below: 2em, sticky: true, {
        marks
        if number != "" { block(below: 1.1em, label-text(number, fill: blue-ink, size: if number.len() > 3 { 1.4em } else { 3em })) }
        label-text(title + notes, size: 1.95em)
      })
    } else {
      let scale = (1.28, 1.06).at(rank - 1, default: 0.94)
      block(above: 1.55em * scale, below: 0.95em, sticky: true, marks + label-text(size: scale * 1em, {
        if number == "" { title + notes } else { grid(columns: 2, column-gutter: 0.7em, text(fill: blue-ink, number), title + notes) }
      }))
    }
  }
  let level = if settings.article { rank } else { calc.max(1, rank + 1 + int(in-part)) }
  heading(level: level, numbering: if number != "" { (..) => number }, title)
}
