// This prints the room plan from room_plan.py, which gives places in units of a table's spacing.

#import "common.typ": *

// Return the stroke for a style of line: grey and thick for a share, and dashed for NS.
#let pen(style, unit) = {
  let thickness = calc.clamp(unit / 1mm / 20, 0.6, 1.4) * 1pt
  if style == "share" { return (paint: luma(165), thickness: calc.max(unit / 9, 2pt)) }
  (thickness: thickness, dash: if style == "NS" { "dashed" } else { none })
}

// Draw a line through the points, with an arrowhead unless it is a share.
#let link(style, points, unit) = {
  let (tip, behind) = (points.last(), points.at(calc.max(0, points.len() - 4)))
  let angle = calc.atan2((tip.at(0) - behind.at(0)) / 1mm, (tip.at(1) - behind.at(1)) / 1mm)
  let barb(turn) = {
    let length = calc.clamp(unit / 7mm, 1.5, 3) * 1mm
    (tip.at(0) - length * calc.cos(angle + turn), tip.at(1) - length * calc.sin(angle + turn))
  }
  place(curve(stroke: pen(style, unit), curve.move(points.first()), ..points.slice(1).map(curve.line)))
  if style != "share" { place(polygon(fill: black, stroke: 0.5pt, tip, barb(22deg), barb(-22deg))) }
}

// Draw one table or stand.
#let piece(plan, each, (x, y), unit) = {
  let half = unit * if each.shape == "stand" { plan.stand } else { plan.table }
  // Below this size a table has room only for its number.
  let small = if half > 3.4mm { each.small } else { "" }
  place(dx: x - half, dy: y - half, box(
    width: 2 * half,
    height: 2 * half,
    radius: if each.shape == "stand" { half } else { half / 6 },
    fill: if each.shaded { shade } else { white },
    stroke: (thickness: 0.9pt, dash: if each.shape == "half" { "dotted" } else { none }),
    align(center + horizon, stack(
      spacing: half / 5,
      text(half * if small == "" { 1.35 } else { 1 }, strong(each.label)),
      ..if small != "" { (text(half * calc.min(0.68, 3.6 / small.len()), small),) },
    )),
  ))
}

// Draw one drawing with its title and key. If it is `turned`, the room runs down the page.
#let drawing(plan, data, unit, turned) = {
  let (width, height) = data.size.map(side => side * unit)
  let at((x, y)) = if turned { (height - y * unit, x * unit) } else { (x * unit, y * unit) }
  heading(level: 2, data.title)
  block(data.key.map(((style, meaning)) => box({
    box(width: 12mm, height: 2.5mm, link(style, ((0mm, 1.4mm), (10mm, 1.4mm)), 18mm))
    meaning
  })).join(h(6mm)))
  align(center, box(width: if turned { height } else { width }, height: if turned { width } else { height }, {
    set align(top + left)
    for line in data.lines { link(line.style, line.points.map(at), unit) }
    for each in data.furniture { piece(plan, each, at(each.at), unit) }
  }))
}

#let room-plan(plan, section) = pages("Room plan", section, {
  let sizes = plan.drawings.map(each => each.size)
  let longest = calc.max(..sizes.map(array.first))
  let deepest = calc.max(..sizes.map(array.last))
  let total-depth = sizes.map(array.last).sum()
  let (width, height) = (paper-width - 28mm, paper-height - 112mm)
  // These are the units at which the drawings fit one above the other, turned and side by side, and
  // on a page each. A long thin room is turned, and a large one has a page for each drawing.
  let stacked = calc.min(width / longest, height / total-depth, 32mm)
  let turned = calc.min((height + 10mm) / longest, (width - 10mm) / total-depth, (width / 2 - 5mm) / deepest)
  let apart = calc.min(width / longest, (height + 20mm) / deepest, 32mm)
  if stacked < 9mm and turned > calc.max(stacked, apart) {
    grid(columns: (1fr, 1fr), column-gutter: 8mm, ..plan.drawings.map(each => drawing(plan, each, turned, true)))
  } else {
    let unit = if stacked < 14mm { apart } else { stacked }
    for each in plan.drawings { block(breakable: false, above: 1.4em, width: 100%, drawing(plan, each, unit, false)) }
  }
  par(plan.note)
})
