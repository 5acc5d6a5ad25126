// This prints the data from contents.py: the director's pages first, then the cards to cut out.

#import "common.typ": *
#import "cards.typ": card-pages
#import "fixtures.typ": fixtures
#import "late_slip.typ": late-slip
#import "plan.typ": room-plan
#import "sheet.typ": announcement, listing, matrix, sheet
#import "wall.typ": starting-list

#set document(title: pack.title, date: none)
#set page(width: paper-width, height: paper-height)
#set text(font: "Libertinus Serif", size: 11pt, number-width: "tabular", ligatures: false, overhang: false)
#set par(leading: 0.5em)
#show heading.where(level: 1): set text(20pt)

#if pack.attachment != none {
  pdf.attach(
    pack.attachment,
    read("attachment.json", encoding: none),
    relationship: "source",
    mime-type: "application/json",
    description: "The movement, for movesmith to open again",
  )
}
#for each in pack.fixtures { fixtures(each) }
#for section in pack.sections {
  if section.sheet != none { sheet(section.sheet, section.label) }
  if section.plan != none { room-plan(section.plan, section.label) }
}
#for each in pack.late_slips { late-slip(each) }
#if pack.announcement != () { announcement(pack.announcement) }
#for each in pack.starting_lists { starting-list(each) }
#for section in pack.sections {
  if section.listing != () { listing(section.listing, section.label) }
  for each in section.matrix { matrix(each, section.label) }
}
#for group in pack.cards { card-pages(group.cards, group.per_page) }
