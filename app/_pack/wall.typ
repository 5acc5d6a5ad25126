// This prints what is pinned on the wall: the starting lists.

#import "common.typ": *

// A list is printed in the largest of these sizes that takes no more pages than the smallest.
#let list-sizes = (22pt, 18pt, 16pt, 14pt, 13pt)
// This much of a page is not for rows: the margins, the title and the headings.
#let page-furniture = 60mm

// Any notes go after the name, so that a column which is mostly empty does not squeeze the names.
#let list-table(rows) = {
  let (all-headings, ..entries) = rows
  let entries = entries.map(row => all-headings.zip(row).to-dict())
  let headings = all-headings.filter(each => each != "Notes")
  let width(heading) = if heading == "Name" { 3fr } else if entries.any(each => each.at(heading).len() > 14) { 1fr } else { auto }
  let shown(entry, heading) = {
    let said = entry.at(heading)
    if heading == "Name" {
      words(said)
      if entry.at("Notes", default: "") != "" { [ ] + text(0.75em, strong(emph(prose("(" + entry.Notes + ")")))) }
    } else if heading == "Side" { text(0.75em, words(said)) } else { strong(said) }
  }
  table(
    columns: headings.map(width),
    align: (column, _) => horizon + if headings.at(column) in ("Name", "Side") { left } else { center },
    stroke: (x: none, y: 0.4pt),
    inset: (x: 5pt, y: 0.33em),
    table.header(..headings.map(each => table.cell(fill: shade, text(11pt, strong(each))))),
    ..for entry in entries {
      headings.map(heading => table.cell(breakable: false, par(leading: 0.35em, shown(entry, heading))))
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
