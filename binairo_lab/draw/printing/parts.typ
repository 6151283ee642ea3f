// The look that all printed documents share. Lengths in the data are in millimetres.

#let data = json(bytes(sys.inputs.data))

#let navy = rgb("#1f3a8a")
#let amber = rgb("#ffb627")
#let grey = luma(85)
#let hairline = 0.4pt + luma(170)
#let tint = rgb("#f1f4f9")

#let capital(word) = upper(word.first()) + word.slice(1)
#let picture(it) = image(bytes(it.svg), format: "svg", width: it.width * 1mm)
#let aside(body) = text(size: 10pt, fill: grey, style: "italic", body)
#let code(lines) = {
  set text(font: "DejaVu Sans Mono", size: 6.7pt, fill: grey)
  set par(leading: 4pt)
  lines.join(linebreak())
}

// The user's title as typed, at the largest of some sizes at which it fits a box.
#let fitted-title(sizes, height, ..style) = layout(space => {
  set text(dir: if data.title.rtl { rtl } else { ltr }, ligatures: false, hyphenate: false, ..style)
  set par(justify: false, leading: 0.42em)
  let words = data.title.text.split(regex("[ \n]"))
  let fits(size) = (
    words.all(word => measure(text(size: size, word)).width <= space.width)
      and measure(text(size: size, data.title.text), width: space.width).height <= height
  )
  let size = sizes.find(fits)
  if size != none { text(size: size, data.title.text) } else {
    // A word too long for the line may break anywhere.
    text(size: sizes.last(), data.title.text.clusters().intersperse(sym.zws).join())
  }
})

#let printed(body) = {
  let sheet = data.page
  set document(title: data.title.text, date: none)
  set page(
    width: sheet.width * 1mm,
    height: sheet.height * 1mm,
    margin: (x: sheet.side * 1mm, top: sheet.top * 1mm, bottom: sheet.bottom * 1mm),
    footer: context grid(
      columns: (1fr, 14mm),
      fitted-title((9pt, 7pt, 5pt), 16pt, fill: grey),
      align(right, text(size: 10pt, counter(page).display())),
    ),
  )
  set text(font: "Libertinus Serif", size: 12pt, lang: "en")
  set par(leading: 0.6em, spacing: 0.95em)
  set enum(numbering: number => text(fill: navy, weight: "bold")[#number.], spacing: 0.75em)
  show heading: set text(fill: navy, weight: "semibold")
  show heading.where(level: 1): set text(size: 23pt)
  show heading.where(level: 2): set text(size: 15pt)
  body
}

// A page's heading over a line, with a note at its right.
#let head(title, note: none) = block(
  width: 100%,
  height: (data.page.head - 6) * 1mm,
  below: 6mm,
  sticky: true,
  stroke: (bottom: 0.9pt + navy),
  inset: (bottom: 2.6mm),
  grid(
    columns: (auto, 1fr),
    rows: 100%,
    align: (bottom, right + bottom),
    text(size: 23pt, fill: navy, weight: "semibold", title),
    text(size: 10.5pt, fill: grey, note),
  ),
)

// The same with the user's title, for a document without a cover.
#let titled(note) = block(
  width: 100%,
  below: 4mm,
  stroke: (bottom: 0.9pt + navy),
  inset: (bottom: 2.6mm),
  grid(
    columns: (1fr, auto),
    column-gutter: 6mm,
    align: bottom,
    fitted-title((23pt, 18pt, 14pt, 10pt), 13mm, fill: navy, weight: "semibold"),
    text(size: 10.5pt, fill: grey, note),
  ),
)

#let badge(mark, round: false) = box(
  width: 8mm,
  height: 8mm,
  radius: if round { 4mm } else { 1.2mm },
  fill: if round { none } else { navy },
  stroke: 0.9pt + navy,
  align(center + horizon, text(size: 14pt, weight: "bold", fill: if round { navy } else { white }, mark)),
)

// Small pictures one under another, each with its note. A note may stand alone.
#let exhibits(rows, gap: 1.2mm) = stack(
  spacing: gap,
  ..rows.map(row => if row.picture == none {
    block(inset: (y: 0.7mm), text(size: 9.5pt, row.note))
  } else {
    let columns = (row.picture.width * 1mm, 1fr)
    set par(leading: 0.35em)
    grid(columns: columns, column-gutter: 2mm, align: horizon, picture(row.picture), aside(row.note))
  }),
)

// A rule: its mark, its words, and its illustration.
#let teaching(it, round: false, pictures: 76mm) = block(
  breakable: false,
  spacing: 6mm,
  grid(
    columns: (8mm, 1fr) + if it.strips.len() > 0 { (pictures,) },
    column-gutter: (4mm, 7mm),
    badge(it.mark, round: round),
    {
      block(above: 0pt, below: 2.6mm, inset: (top: 2.2mm), text(size: 14pt, weight: "semibold", fill: navy, it.title))
      it.statement
      if it.tip != "" { block(above: 2.4mm, aside(it.tip)) }
    },
    ..if it.strips.len() > 0 { (pad(top: 1mm, exhibits(it.strips)),) },
  ),
)

#let divider = block(spacing: 0pt, line(length: 100%, stroke: hairline))

#let worked-example(it) = {
  let scene(board, title, long: false, body) = block(breakable: long or it.wide, spacing: 3mm, {
    let words = {
      block(below: 3mm, text(size: 13pt, weight: "semibold", fill: navy, title))
      body
    }
    if it.wide { stack(spacing: 4mm, picture(board), words) } else {
      grid(columns: (auto, 1fr), column-gutter: 8mm, picture(board), pad(top: 4mm, words))
    }
  })
  let meanwhile(words) = block(spacing: 4mm, sticky: true, grid(
    columns: (1fr, auto, 1fr),
    column-gutter: 3mm,
    align: horizon,
    divider, text(size: 10.5pt, style: "italic", words), divider,
  ))

  scene(it.puzzle, [The puzzle], {
    par(it.opening)
    if it.uses.len() > 0 [
      Each picture shows the first step that needs a new rule. It fills the cells in heavy
      frames, and relies on the cells or lines in thin ones. r2c5 means row 2, column 5.
    ]
    block(code(it.code))
  })
  let before = none
  for use in it.uses {
    if before == none { block(spacing: 4mm, sticky: true, divider) } else { meanwhile(before) }
    before = use.then
    let title = [#text(fill: grey, weight: "regular")[Step #use.number.] #use.heading]
    scene(use.board, title, long: use.evidence != none and use.evidence.exhibits.len() > 16, {
      par(use.text)
      if use.evidence != none {
        block(below: 2mm, text(size: 9.5pt, weight: "semibold", use.evidence.heading))
        exhibits(use.evidence.exhibits, gap: 0.4mm)
        if use.evidence.summary != "" { block(above: 2mm, aside(use.evidence.summary)) }
      }
    })
  }
  if before != none {
    meanwhile(before)
    scene(it.solution, [The solved grid], it.ending)
  }
}
