// A puzzle book: the cover, the front pages, the puzzles and the solutions.

#import "parts.typ": *
#show: printed

#let numbered(first, last) = if first == last [Puzzle #first] else [Puzzles #first–#last]

// One page of grids. The first of a part carries the heading that the contents list.
#let grid-page(it, title, note, first, slot) = {
  pagebreak(weak: true)
  head(if first { heading(title) } else { title }, note: note)
  block(above: 0pt, height: 1fr, grid(
    columns: (1fr,) * it.across,
    rows: (1fr,) * it.down,
    column-gutter: data.page.gutter * 1mm,
    align: center,
    ..it.slots.map(slot),
  ))
}

#let puzzle(it) = block(width: it.width * 1mm, {
  let labels = it.labels.map(((scale, label)) => [#text(fill: grey, scale) *#label*])
  block(below: 1.6mm, grid(
    columns: (auto, 1fr),
    align: (bottom, right + bottom),
    text(size: 15pt, weight: "bold", fill: navy, str(it.number)),
    text(size: if labels.len() > 1 { 8pt } else { 9.5pt }, labels.join[ · ]),
  ))
  block(spacing: 0pt, pad(x: -2mm, picture(it.picture)))
  if it.note != "" { block(above: 1.2mm, below: 0pt, text(size: 8.5pt, weight: "semibold", it.note)) }
  block(above: 1.4mm, code(it.code))
})

#let solution(it) = block({
  align(left, block(below: 1.2mm, text(size: 10.5pt, weight: "bold", fill: navy, str(it.number))))
  pad(x: -0.3mm, picture(it.picture))
})

#page(footer: none, margin: 12mm, block(
  width: 100%,
  height: 100%,
  stroke: 1.6pt + navy,
  inset: 1.6mm,
  block(width: 100%, height: 100%, stroke: 0.5pt + navy, inset: 13mm, grid(
    columns: 1fr,
    rows: (1fr, auto, 44mm),
    align: center + horizon,
    {
      fitted-title(range(60, 13, step: -4).map(size => size * 1pt), 38mm, fill: navy, weight: "bold")
      block(above: 9mm, below: 8mm, line(length: 26mm, stroke: 2.5pt + amber))
    },
    picture(data.cover.picture),
    {
      block(above: 0pt, below: 5mm, inset: (top: 7mm), text(size: 23pt, weight: "semibold", fill: navy, data.cover.count))
      text(size: 13pt, fill: grey, data.cover.facts)
    },
  )),
))

#head(heading[The rules])
#data.task

#for rule in data.rules { teaching(rule, round: true, pictures: 58mm) }
#if data.repeats != "" { strong(data.repeats) }

#v(10mm)
#head(heading(outlined: false)[Contents], note: [Puzzles rise in difficulty, by #data.scale])
#context {
  let sections = data.sections.map(each => (capital(each.label), each)).to-dict()
  for part in query(heading.where(level: 1, outlined: true)).slice(1) {
    let section = sections.at(part.body.at("text", default: ""), default: none)
    block(spacing: 5mm, link(part.location(), {
      text(weight: "semibold", part.body)
      if section != none { text(fill: grey)[#h(2mm) #numbered(section.first, section.last)] }
      box(width: 1fr, inset: (x: 2mm), text(fill: grey, repeat(gap: 1.2mm)[.]))
      str(part.location().page())
      if section != none { block(above: 2mm, inset: (left: 5mm), aside(section.meaning)) }
    }))
  }
}
#v(1fr)
#text(size: 8.5pt, fill: grey, data.colophon)

#if data.teachings.len() > 0 {
  pagebreak()
  head(heading[The rules of deduction])
  data.deduction
  data.teachings.map(teaching).join(divider)
  block(above: 7mm, width: 100%, fill: tint, inset: 6mm, radius: 2mm, breakable: false, {
    block(below: 4mm, heading(level: 2)[How to solve])
    enum(..data.method)
  })

  v(13mm, weak: true)
  head(heading[A worked example])
  worked-example(data.example)
}

#for section in data.sections {
  for (at, it) in section.pages.enumerate() {
    let note = numbered(it.slots.first().number, it.slots.last().number)
    grid-page(it, capital(section.label), note, at == 0, puzzle)
  }
}

#for (at, it) in data.solutions.enumerate() {
  let note = numbered(it.slots.first().number, it.slots.last().number)
  grid-page(it, [Solutions], note, at == 0, solution)
}
