// This prints the cards that card.py lays out, each in the largest type at which all of it fits.

#import "common.typ": *

#let margin = 9mm

// This is the top of a card: the event in small type, and then the card's title and subtitle.
#let head(card, width) = {
  let unit = width / 130
  set par(leading: 0.35em)
  let event = joined(pack.club, pack.title, pack.movement)
  let long = (pack.club + pack.title + pack.movement).len() > 150
  block(below: 3.5 * unit, text(if long { 2.8 } else { 3.8 } * unit, event))
  grid(
    columns: (auto, 1fr),
    column-gutter: 4 * unit,
    align: (left + horizon, right + horizon),
    text(14 * unit, weight: "bold", card.title),
    text(
      if card.subtitle.len() > 44 { 3.8 } else { 5.4 } * unit,
      weight: "bold",
      joined(card.section, card.subtitle),
    ),
  )
}

// A name has a place of its own beside its number, and other small print just follows.
#let cell((main, small), named) = {
  let number = text(weight: "bold", main)
  if named {
    grid(
      columns: (1.05em, 1fr),
      column-gutter: 0.35em,
      align: (right + horizon, left + horizon),
      number, text(if small.len() > 32 { 0.44em } else { 0.52em }, words(small)),
    )
  } else if small == "" { number } else [#number #text(0.52em, words(small))]
}

// A heading of several words takes two lines, to keep its column narrow.
#let column-heading(name) = {
  text(0.62em, weight: "bold", name.replace(" go to", "\ngo to").replace(" with", "\nwith").replace(" place of", " place\nof"))
}

// Return the least width of each column, in ems.
#let least-widths(card) = card.headings.enumerate().map(((column, name)) => {
  if column in card.name_columns { return 6.5 }
  let cells = card.rows.filter(row => row.cells != ()).map(row => row.cells.at(column))
  // A name after a number may wrap, so only its start counts.
  let shown = cells.map(((main, small)) => cell((main, if small.len() > 14 { "m" * 6 } else { small }), false))
  measure(text(10pt, stack(column-heading(name), ..shown))).width / 10pt + 0.55
})

// This is the table of rounds, with a shaded band for whatever is said between two of them.
#let rounds(card, widths, padding) = {
  let named = range(widths.len()).map(column => column in card.name_columns)
  // Names take all the width that is spare; without them it is shared out.
  let columns = widths.zip(named).map(((least, has-names)) => {
    if has-names or card.name_columns == () { least * 1fr } else { least * 1em }
  })
  table(
    columns: columns,
    align: center + horizon,
    stroke: 0.5pt,
    inset: (x: 0.2em, y: padding),
    ..card.headings.map(name => table.cell(inset: (y: 0.25em), column-heading(name))),
    table.hline(stroke: 1.4pt),
    ..for row in card.rows {
      for (column, each) in row.cells.enumerate() {
        let shown = if column == 0 { each.first() } else { cell(each, named.at(column)) }
        (if row.past { text(luma(110), style: "italic", shown) } else { shown },)
      }
      if row.then != "" {
        let said = text(0.68em, weight: "bold", prose(row.then))
        (table.cell(colspan: widths.len(), fill: shade, align: left, inset: 0.28em, said),)
      }
    },
  )
}

// This is the foot of a card: the usual moves, and then the notes.
#let foot(card) = {
  show: prose
  set text(0.7em)
  set par(spacing: 0.55em)
  if card.usual != () {
    par(emph[After each round:])
    for line in card.usual { par(strong(line)) }
  }
  for line in card.notes { par(line) }
}

// Set a whole card, shrinking its type until it fits, and give its rows any height that is spare.
#let fitted(card, width, height) = context {
  let top = block(width: width, head(card, width))
  let room = height - measure(top).height - 3mm
  let widths = least-widths(card)
  let body(size, padding: 0pt) = block(width: width, {
    set text(size)
    set par(leading: 0.3em)
    stack(spacing: 0.55em, rounds(card, widths, 0.19em + padding), foot(card))
  })
  // Smaller type also wraps less, so shrink by less than the excess, and look again.
  let size = calc.min(width / widths.sum(), width / 13)
  let tall = measure(body(size)).height
  while tall > room {
    size *= calc.min(calc.pow(room / tall, 0.5), 0.96)
    tall = measure(body(size)).height
  }
  let spare = (room - tall) / card.rows.len() / 2
  stack(spacing: 3mm, top, body(size, padding: calc.min(spare, size / 3)))
}

// Put one, two or four cards on each page, with dashed lines to cut along.
#let card-pages(cards, per-page) = {
  let across = calc.min(per-page, 2)
  let down = calc.ceil(per-page / 2)
  let flipped = per-page == 2
  let (width, height) = if flipped { (paper-height, paper-width) } else { (paper-width, paper-height) }
  let (width, height) = (width / across, height / down)
  let cut = (paint: luma(140), thickness: 0.4pt, dash: "dashed")
  for some in cards.chunks(per-page) {
    page(flipped: flipped, margin: 0pt, {
      if across > 1 { place(dx: width, line(angle: 90deg, length: 100%, stroke: cut)) }
      if down > 1 { place(dy: height, line(length: 100%, stroke: cut)) }
      for (index, card) in some.enumerate() {
        place(
          dx: calc.rem(index, across) * width + margin,
          dy: calc.quo(index, across) * height + margin,
          fitted(card, width - 2 * margin, height - 2 * margin),
        )
      }
    })
  }
}
