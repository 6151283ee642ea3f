// A worksheet: each technique starts a page, and so does the answer key.

#import "parts.typ": *
#show: printed

#let number(it) = text(size: 13pt, weight: "bold", fill: navy, str(it.number))
#let blank(width) = box(width: width, stroke: (bottom: 0.5pt + grey), outset: (bottom: 1.5pt))

#let in-rows(across, cells) = for row in cells.chunks(across) {
  block(breakable: false, spacing: 6.5mm, grid(
    columns: (1fr,) * across,
    column-gutter: data.page.gutter * 1mm,
    ..row,
  ))
}

#let drill(it) = align(center, block(width: it.picture.width * 1mm, {
  set align(left)
  block(below: 1.5mm)[#number(it) #h(1fr) #text(size: 8pt, fill: grey, it.origin)]
  block(spacing: 0pt, picture(it.picture))
  set text(size: 10pt, fill: grey)
  block(above: 5mm)[r #blank(6mm) c #blank(6mm) is a #blank(1fr)]
  block(above: 5mm)[because #blank(1fr)]
}))

#let answer(it) = {
  block(below: 1mm, number(it))
  block(spacing: 0pt, picture(it.picture))
  set text(size: 9pt)
  set par(leading: 0.5em)
  block(above: 2mm, it.text)
  if it.others != "" { block(above: 2mm, text(fill: grey, it.others)) }
}

#for group in data.groups {
  pagebreak(weak: true)
  titled(box(width: 62mm)[Name #blank(1fr)])
  block(spacing: 0pt, text(size: 9.5pt, fill: grey)[*The rules.* #data.rules.join(" ")])
  place(hide(heading(group.heading)))
  teaching(group.teaching)
  block(width: 100%, fill: tint, inset: 3.5mm, radius: 2mm, spacing: 5mm)[
    *In each grid, find one cell that this technique settles, and say why.* Nothing easier works.
    #aside[A line is a row or a column, and r2c5 means row 2, column 5.]
  ]
  in-rows(group.across, group.drills.map(drill))
}

#if data.solutions {
  pagebreak()
  head(heading[Answer key], note: [Any one of the framed cells is a right answer])
  for group in data.groups {
    block(above: 8mm, below: 0pt, sticky: true, heading(level: 2, group.heading))
    in-rows(group.key-across, group.answers.map(answer))
  }
}
