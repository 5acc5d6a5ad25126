// This prints the director's sheet, the announcement, the listing and the matrix for IMPs.

#import "common.typ": *

// Make a table whose first row and first column are headings.
#let numbers(rows, ..style) = table(
  columns: rows.first().len(),
  align: center,
  stroke: 0.4pt,
  inset: (x: 0.4em, y: 0.3em),
  table.header(..rows.first().map(each => table.cell(fill: shade, strong(each)))),
  ..for (first, ..rest) in rows.slice(1) { (strong(first), ..rest) },
  ..style,
)

// Lay out labelled items down each column in turn.
#let in-columns(count, items) = grid(
  columns: (1fr,) * count,
  column-gutter: 5mm,
  ..items
    .chunks(calc.ceil(items.len() / count))
    .map(some => grid(columns: (auto, 1fr), column-gutter: 0.7em, row-gutter: 0.6em, ..some.flatten())),
)

// This is the start of the director's sheet: the facts, the set-out, the calls and the timetable.
#let essentials(data) = {
  grid(
    columns: (auto, 1fr),
    column-gutter: 1em,
    row-gutter: 0.6em,
    ..for (name, fact) in data.facts { (strong(name), words(fact)) },
  )
  [== Set-out]
  list(..data.set_out)
  [== Calls]
  table(
    columns: (auto, 1fr),
    stroke: (x: none, y: 0.4pt),
    inset: 0.45em,
    ..for (when, call, odd) in data.calls {
      let shown(said) = if odd {
        table.cell(fill: shade, stroke: (y: 1.4pt), breakable: false, text(1.1em, strong(said)))
      } else { table.cell(breakable: false, said) }
      (shown(when), shown(call))
    },
  )
  block(breakable: false, above: 1.4em, {
    [== Timetable]
    par(data.timetable.summary)
    in-columns(4, data.timetable.slots.map(slot => {
      if slot.is_break { (strong(slot.name), strong(slot.times)) } else { (slot.name, slot.times) }
    }))
  })
}

// A very long sheet comes in several parts, of which all but the first are `continued`.
#let sheet(data, section) = pages("Director's sheet", section, {
  show: prose
  if not data.at("continued", default: false) { essentials(data) }
  for guide in data.guides {
    if guide.title != "" { heading(level: 2, guide.title) }
    if guide.sentences != () { list(..guide.sentences) }
    for rows in guide.grids {
      layout(space => {
        let natural = measure(text(10pt, numbers(rows))).width
        block(breakable: rows.len() > 16, text(10pt * calc.min(1, 0.99 * space.width / natural), numbers(rows)))
      })
    }
  }
  if data.names != () {
    block(breakable: data.names.len() > 24, above: 1.4em, {
      [== Names]
      in-columns(2, data.names.map(((number, name)) => (strong(number), words(name))))
    })
  }
})

#let announcement(paragraphs) = pages("Announcement", "", {
  set text(14pt)
  show: prose
  for said in paragraphs { par(words(said)) }
})

#let listing(rounds, section) = pages("Round by round", section, {
  set text(10pt)
  grid(
    columns: (1fr,) * (if rounds.first().rows.first().len() > 4 { 3 } else { 4 }),
    gutter: 4mm,
    ..rounds.map(each => grid.cell(breakable: false, {
      set block(spacing: 0.5em)
      block(text(12pt, strong(each.title)))
      numbers(each.rows, columns: (auto, 1fr, 1fr) + (auto,) * (each.rows.first().len() - 3))
      if each.note != "" { block(strong(each.note)) }
    })),
  )
})

// A matrix for more teams than this is printed across the page.
#let most-teams-upright = 12

#let matrix(data, section) = pages("IMPs", section, flipped: data.against.len() > most-teams-upright, {
  par[
    Write each team's IMPs along its row, as that team scored them. The two entries for a match
    must cancel out. Teams do not meet where the box is shaded.
  ]
  let named = data.rows.any(((_, name, _)) => name != "")
  let is-large = data.against.len() > most-teams-upright
  let tall = if is-large { 2.1mm } else { 4mm }
  let name-column = if not named { () } else if is-large { (60mm,) } else { (40mm,) }
  table(
    columns: (auto,) + name-column + (1fr,) * data.against.len() + (14mm,),
    align: center + horizon,
    stroke: 0.5pt,
    inset: (x: 1mm, y: 1.2mm),
    table.header(
      table.cell(colspan: if named { 2 } else { 1 })[*Team*],
      ..data.against.map(team => strong(str(team))),
      [*Total*],
    ),
    ..for (team, name, meets) in data.rows {
      (table.cell(inset: (y: tall), breakable: false, strong(str(team))),)
      if named { (table.cell(align: left + horizon, par(leading: 0.3em, text(8pt, words(name)))),) }
      meets.map(met => table.cell(fill: if met { none } else { luma(170) })[]) + ([],)
    },
  )
})
