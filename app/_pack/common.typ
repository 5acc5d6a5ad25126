// This holds what every part of the pack shares. A string from the data is shown, never evaluated.

#let pack = json(bytes(sys.inputs.pack))
#let (paper-width, paper-height) = pack.paper.map(side => side * 1mm)
#let shade = luma(228)

// This matches a word of 19 letters or more, such as 'Featherstonehaughton'.
#let long-word = regex("[^\s-]{19,}")
// This matches 'round 3', 'tables 1-6', '1 with 7' and '19:00-20:24'.
#let number-phrase = regex("(rounds?|tables?|\\d+ with) [\d:-]*\d|[\d:]+-[\d:]*\d")

// Show somebody's own words. A word that is too long for its column may break.
#let words(said) = if long-word not in said { said } else {
  show long-word: long => long.text.clusters().chunks(3).map(few => box(few.join())).join()
  said
}

// Show our own sentences. A number stays with the word before it, and a range is not split at its hyphen.
#let prose(body) = {
  show number-phrase: box
  body
}

// Join the parts with dots, leaving out any that are empty or repeated.
#let joined(..parts) = words(parts.pos().filter(part => part != "").dedup().join(" · ", default: ""))

// Make one of the director's pages, or as many as `body` takes.
#let pages(name, section, flipped: false, body) = page(
  flipped: flipped,
  margin: (x: 14mm, top: 13mm, bottom: 16mm),
  footer: context align(right, text(9pt, joined(name, section, str(pack.pages_before + here().page())))),
  {
    block(below: 1.2em, width: 100%, stroke: (bottom: 1pt), inset: (bottom: 2.5mm), {
      heading(joined(name, section))
      text(12pt, joined(pack.club, pack.title))
    })
    body
  },
)
