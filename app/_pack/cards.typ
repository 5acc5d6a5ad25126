// This prints the cards that card.py lays out, each in the largest type at which all of it fits.

#import "common.typ": *

#let margin = 9mm
// Names are tried at these parts of the size of the numbers, and take the largest that fits.
#let guide-name-scales = (0.85, 0.72, 0.62, 0.52)
#let table-name-scales = (0.6, 0.5)
#let small-name = 8pt // a long name is set smaller than the others, but not below this

// A guide card is read in the hand, and not across a table, so it can spare more room for names.
#let is-guide(card) = card.id.first() == "guide"
#let width-at(size, said) = measure(text(size, said)).width
#let words-of(said) = said.matches(regex("[^\s-]+-?")).map(found => found.text)

// Show somebody's words within that width, breaking any word that is wider.
#let within(room, size, said) = {
  let too-wide = words-of(said).filter(word => width-at(size, word) > room)
  text(size, if too-wide == () { said } else {
    let breakable(word) = word.clusters().map(box).join()
    said.split(" ").map(part => if too-wide.any(word => word in part) { breakable(part) } else { part }).join(" ")
  })
}

// Show a name in its cell, in smaller type where that saves a line or keeps a word whole.
#let name-in-cell(said, scale) = layout(cell => {
  let wanted = text.size * scale
  let on-one-line = 0.99 * cell.width / calc.max(1pt, width-at(wanted, said))
  if on-one-line > 0.85 { return text(wanted * calc.min(on-one-line, 1), said) }
  let widest = calc.max(1pt, ..words-of(said).map(word => width-at(wanted, word)))
  let part = calc.min(0.99 * cell.width / widest, calc.max(1.8 * on-one-line, 0.75))
  within(cell.width, calc.min(wanted, calc.max(wanted * part, small-name)), said)
})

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
    text(weight: "bold", layout(cell => within(
      cell.width,
      if card.subtitle.len() > 44 { 4.3 } else { 5.4 } * unit,
      (card.section, card.subtitle).filter(part => part != "").dedup().join(" · ", default: ""),
    ))),
  )
}

// A name has a place of its own beside its number, and other small print just follows.
#let cell((main, small), named, name-scale: 1) = {
  let number = text(weight: "bold", main)
  if named {
    grid(
      columns: (1.05em, 1fr),
      column-gutter: 0.35em,
      align: (right + horizon, left + horizon),
      number, if small != "" { name-in-cell(small, name-scale) },
    )
  } else if small == "" { number } else [#number #text(0.52em, words(small))]
}

// A heading of several words takes two lines, to keep its column narrow.
#let column-heading(name) = {
  text(0.62em, weight: "bold", name.replace(" go to", "\ngo to").replace(" with", "\nwith").replace(" place of", " place\nof"))
}

// Typst keeps all that it has ever measured, so a card is measured by samples and never as a whole.
// Digits are all one width, so cells that differ only in their digits need only one sample.
#let digit = regex("\\d")
#let sample(said) = said.replace(digit, "0")

// Return the least width of each column, in ems.
#let least-widths(card) = card.headings.enumerate().map(((column, name)) => {
  if column in card.name_columns { return if not is-guide(card) { 6.5 } else if card.headings.len() > 4 { 8 } else { 9.5 } }
  let cells = card.rows.filter(row => row.cells != ()).map(row => row.cells.at(column))
  // A name after a number may wrap, so only its start counts.
  let samples = cells.map(((main, small)) => (sample(main), if small.len() > 14 { "m" * 6 } else { sample(small) }))
  let shown = (column-heading(name), ..samples.dedup().map(each => cell(each, false)))
  calc.max(..shown.map(each => measure(text(10pt, each)).width)) / 10pt + 0.55
})

// This is the table of rounds, or some rows of it, with a shaded band for what is said between two.
#let rounds(headings, rows, name-columns, widths, padding, name-scale) = {
  let named = range(widths.len()).map(column => column in name-columns)
  // Names take all the width that is spare; without them it is shared out.
  let columns = widths.zip(named).map(((least, has-names)) => {
    if has-names or name-columns == () { least * 1fr } else { least * 1em }
  })
  table(
    columns: columns,
    align: center + horizon,
    stroke: 0.5pt,
    inset: (x: 0.2em, y: 0.19em + padding),
    ..headings.map(name => table.cell(inset: (y: 0.25em), column-heading(name))),
    table.hline(stroke: 1.4pt),
    ..for row in rows {
      for (column, each) in row.cells.enumerate() {
        let shown = if column == 0 { each.first() } else { cell(each, named.at(column), name-scale: name-scale) }
        (if row.past { text(luma(110), style: "italic", shown) } else { shown },)
      }
      if row.then != "" {
        let said = text(0.68em, weight: "bold", prose(row.then))
        (table.cell(colspan: widths.len(), fill: shade, align: left, inset: 0.28em, said),)
      }
    },
  )
}

// Return a sample of each kind of row and band on a card, with how many there are of it.
#let sample-rows(card, with-small-print) = {
  let samples = ()
  for row in card.rows {
    let cells = row.cells.map(((main, small)) => (sample(main), if with-small-print { sample(small) } else { "" }))
    if cells != () { samples.push((cells: cells, past: row.past, then: "")) }
    if row.then != "" { samples.push((cells: (), past: false, then: sample(row.then))) }
  }
  samples.dedup().map(kind => (kind, samples.filter(each => each == kind).len()))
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
  let in-type(size, body) = block(width: width, {
    set text(size)
    set par(leading: 0.3em)
    body
  })
  let some(headings, rows, scale, padding: 0pt) = rounds(headings, rows, card.name_columns, widths, padding, scale)
  let body(rows, scale, padding: 0pt) = stack(spacing: 0.55em, some(card.headings, rows, scale, padding: padding), foot(card))
  let height-at(size, scale, samples) = {
    let tall = measure(in-type(size, body((), 1))).height
    for (row, times) in samples { tall += times * measure(in-type(size, some((), (row,), scale))).height }
    tall
  }

  let size = calc.min(width / widths.sum(), width / 13)
  let scales = if card.name_columns == () { (1,) } else if is-guide(card) { guide-name-scales } else { table-name-scales }
  let scale = scales.last()
  let tall = 0pt
  // Names make every row different, so most of the shrinking is done before they are looked at.
  for with-small-print in (false, true) {
    let samples = sample-rows(card, with-small-print)
    for each in if with-small-print { scales } else { (scale,) } {
      scale = each
      tall = height-at(size, scale, samples)
      if tall <= room { break }
    }
    // Smaller type also wraps less, so shrink by less than the excess, and look again.
    while tall > room {
      size *= calc.min(calc.pow(room / tall, 0.5), 0.96)
      tall = height-at(size, scale, samples)
      scales = (scale,) // A card that is already full has no room for larger names.
    }
  }
  let spare = (room - tall) / card.rows.len() / 2
  let most-padding = if card.name_columns == () { size / 3 } else { size * 0.6 }
  stack(spacing: 3mm, top, in-type(size, body(card.rows, scale, padding: calc.min(spare, most-padding))))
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
