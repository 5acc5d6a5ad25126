// This prints what is pinned on the wall: the starting lists.

#import "common.typ": *

// A list is printed in the largest of these sizes that takes no more pages than the smallest.
#let list-sizes = (22pt, 20pt, 18pt, 16pt, 15pt, 14pt)
// This much of a page is not for rows: the margins, the title and the headings.
#let page-furniture = 68mm

#let list-table(rows) = {
  let (headings, ..entries) = rows
  let is-words(heading) = heading in ("Name", "Side", "Notes")
  let longest(column) = calc.max(..entries.map(row => row.at(column).len()))
  table(
    columns: headings
      .enumerate()
      .map(((column, heading)) => {
        if heading == "Name" { 3fr } else if is-words(heading) and longest(column) > 12 { 1fr } else { auto }
      }),
    align: (column, _) => horizon + if is-words(headings.at(column)) { left } else { center },
    stroke: (x: none, y: 0.4pt),
    inset: (x: 5pt, y: 0.33em),
    table.header(..headings.map(each => table.cell(fill: shade, text(12pt, strong(each))))),
    ..for row in entries {
      for (heading, said) in headings.zip(row) {
        let shown = if heading == "Name" { words(said) } else if is-words(heading) {
          text(0.75em, words(said))
        } else { strong(said) }
        (table.cell(breakable: false, par(leading: 0.35em, shown)),)
      }
    },
  )
}

#let starting-list(data) = pages(data.title, data.label, context {
  let pages-at(size) = {
    let whole = measure(text(size, list-table(data.rows)), width: paper-width - 28mm)
    calc.ceil(whole.height / (paper-height - page-furniture))
  }
  let fewest = pages-at(list-sizes.last())
  text(list-sizes.find(size => pages-at(size) <= fewest), list-table(data.rows))
})
