// This prints the fixtures on one page, in the largest type that fits.
// A league has them by name if there is room. Otherwise they are by number, with a key.

#import "common.typ": *

#let sizes-by-name = (14pt, 13pt, 12pt, 11pt, 10pt, 9pt, 8pt)
// Only a list that does not fit in the last of these runs on to another page.
#let sizes-by-number = sizes-by-name + (7pt, 6pt, 5pt)
#let most-by-name = 110 // matches, which is more than would fit in the smallest type
#let date-width = 7em
#let blank(width) = box(width: width, height: 1em, stroke: (bottom: 0.4pt))

#let by-name(data) = grid(
  columns: (1fr, 1fr),
  column-gutter: 1.5em,
  row-gutter: 0.8em,
  ..data.rounds.map(each => table(
    columns: (1fr, auto, 1fr),
    align: (right + horizon, center + horizon, left + horizon),
    stroke: (x: none, y: 0.3pt),
    inset: 0.3em,
    table.cell(colspan: 3, fill: shade, align: left, inset: (y: 0.35em), {
      strong(joined("Session " + str(each.session), each.label))
      [#h(1fr) Date #blank(date-width)]
    }),
    ..for (home, away) in each.names { (words(home), emph[v], words(away)) },
    ..if each.resting_names != "" {
      (table.cell(colspan: 3, align: center, emph[#data.resting: #words(each.resting_names)]),)
    },
  )),
)

#let key(entrants) = {
  let columns = if entrants.len() > 40 { 4 } else if entrants.len() > 8 { 3 } else { 2 }
  grid(
    columns: (1fr,) * columns,
    column-gutter: 1em,
    ..entrants
      .chunks(calc.ceil(entrants.len() / columns))
      .map(some => grid(
        columns: (auto, 1fr),
        column-gutter: 0.6em,
        row-gutter: 0.6em,
        align: (right, left),
        ..for (number, name) in some { (strong(number), if name == "" { blank(100%) } else { words(name) }) },
      )),
  )
}

#let by-number(data) = {
  let has-labels = data.rounds.any(each => each.label != "")
  let has-rests = data.rounds.any(each => each.resting_numbers != "")
  let headings = ()
  if data.has_sessions { headings += ("Session", "Date") }
  if has-labels { headings.push("When") }
  headings.push("Who meets whom")
  if has-rests { headings.push(data.resting) }
  let widths = ("Date": date-width, "Who meets whom": 1fr)
  let slot = calc.max(..data.rounds.map(each => each.numbers).flatten().map(each => each.len()))
  table(
    columns: headings.map(each => widths.at(each, default: auto)),
    align: horizon,
    stroke: 0.4pt,
    inset: (x: 0.4em, y: 0.4em),
    table.header(..headings.map(each => table.cell(fill: shade, strong(each)))),
    ..for (index, each) in data.rounds.enumerate() {
      let is-first = index == 0 or data.rounds.at(index - 1).session != each.session
      if data.has_sessions and is-first {
        let rows = data.rounds.filter(other => other.session == each.session).len()
        (table.cell(rowspan: rows, align: center, strong(str(each.session))), table.cell(rowspan: rows)[])
      }
      if has-labels { (each.label,) }
      (each.numbers.map(meeting => box(width: (slot + 2) * 0.45em, meeting)).join(),)
      if has-rests { (each.resting_numbers,) }
    },
  )
  if data.key != () { key(data.key) }
}

#let fixtures(data) = pages("Fixtures", "", {
  if data.note != "" { par(data.note) }
  set par(leading: 0.4em)
  context {
    let room = paper-height - 17mm - here().position().y
    let layouts = ()
    if data.is_league and data.has_names and data.rounds.map(each => each.names.len()).sum() <= most-by-name {
      layouts = sizes-by-name.map(size => text(size, by-name(data)))
    }
    layouts += sizes-by-number.map(size => text(size, by-number(data)))
    let fitting = layouts.find(each => measure(each, width: paper-width - 28mm).height <= room)
    if fitting != none { fitting } else { text(8pt, by-number(data)) }
  }
})
