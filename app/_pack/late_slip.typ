// This prints the slip that says what to do if late entrants come.

#import "common.typ": *
#import "sheet.typ": numbers

#let late-slip(data) = pages("If somebody comes late", "", {
  show: prose
  set text(10.5pt)
  list(..data.notes)
  for arrival in data.arrivals {
    let grids = arrival.routes.map(route => route.grids).join(default: ())
    block(breakable: grids.len() > 3, above: 1.5em, {
      heading(level: 2, arrival.title)
      list(..arrival.steps)
      for route in arrival.routes {
        for rows in route.grids {
          layout(space => {
            let natural = measure(text(10pt, numbers(rows))).width
            block(breakable: false, {
              block(below: 0.5em, strong(route.title))
              text(10pt * calc.min(1, 0.99 * space.width / natural), numbers(rows))
            })
          })
        }
      }
    })
  }
})
