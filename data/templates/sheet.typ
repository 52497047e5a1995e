// A character sheet of any game. bot/ui/wording/printing.py gives the data; strings are never read as markup.
#let data = json(bytes(sys.inputs.data))
#let (ink, accent, gold, rule, tint) = ("#241f1c", "#6d2330", "#a8843c", "#cdbfa3", "#f8f3e8").map(rgb)
#let muted = ink.lighten(35%)

#let diamond(size, filled: true, colour: gold) = box(polygon(
  fill: if filled { colour }, stroke: 0.7pt + colour,
  (size / 2, 0pt), (size, size / 2), (size / 2, size), (0pt, size / 2),
))

#set document(title: data.name)
#set text(font: ("Libertinus Serif", "Noto Serif", "Noto Serif CJK SC", "Noto Color Emoji"), size: 10.5pt, fill: ink, lang: data.language)
#set par(spacing: 0.7em)
#set page(
  paper: "a4",
  margin: (x: 19mm, top: 19mm, bottom: 24mm),
  footer-descent: 25%,
  background: {
    place(center + horizon, rect(width: 100% - 18mm, height: 100% - 18mm, stroke: 1.4pt + accent))
    place(center + horizon, rect(width: 100% - 21mm, height: 100% - 21mm, stroke: 0.5pt + gold))
    for (side, dx) in ((left, 9mm - 6pt), (right, 6pt - 9mm)) {
      for (edge, dy) in ((top, 9mm - 6pt), (bottom, 6pt - 9mm)) { place(side + edge, dx: dx, dy: dy, diamond(12pt)) }
    }
  },
  footer: context {
    set text(size: 8pt, fill: muted)
    let pages = counter(page).final().first()
    grid(columns: (1fr, auto), gutter: 1em, data.origin, if pages > 1 [#counter(page).display()/#pages])
  },
)
// A long run with no space in it may break anywhere, rather than leave the page.
#show regex("[!-~\u{a1}-\u{52f}]{24,}"): run => run.text.clusters().join(sym.zws)

#let caps(words, size: 9pt, colour: accent) = text(size: size, fill: colour, tracking: 0.08em, upper(words))
#let title(words) = block(sticky: true, above: 1.3em, below: 0.7em, grid(
  columns: (auto, 1fr), gutter: 0.7em, align: horizon, caps(strong(words)), line(length: 100%, stroke: 0.6pt + gold),
))
#let card(body, ..style) = block(width: 100%, fill: tint, stroke: 0.6pt + rule, radius: 3pt, inset: 7pt, breakable: false, ..style, body)
#let figure-size(words, most) = calc.min(most, 90pt / calc.max(1, words.len()))
#let blank-lines(count) = stack(..range(count).map(_ => block(width: 100%, height: 14pt, stroke: (bottom: 0.4pt + rule))))

#align(center)[
  #caps(data.game, colour: gold)
  #block(above: 0.9em, below: 1em, text(size: if data.name.clusters().len() > 26 { 19pt } else { 32pt }, fill: accent, data.name))
  #emph(data.subtitle)
  #block(above: 0.8em, below: 1em, grid(
    columns: (28mm, auto, 28mm), gutter: 6pt, align: horizon,
    line(length: 100%, stroke: 0.6pt + gold), diamond(6pt), line(length: 100%, stroke: 0.6pt + gold),
  ))
]

#let vital(name, value, note) = card(height: 55pt, inset: 5pt, align(center + horizon, stack(
  spacing: 6pt, caps(name, size: 8pt), value, text(size: 8pt, fill: muted, note),
)))
#let big(words) = text(size: figure-size(words, 20pt), strong(words))
#let (fate, most) = data.fate
#let pips = if most > 6 { big(str(fate)) } else { block(height: 13pt, range(most).map(n => diamond(9pt, filled: n < fate)).join(h(1.5pt))) }
#let available = data.expoints.first()
#let (fate-word, expoints-word) = data.words
#let vitals = (
  ..data.pools.zip(data.labels.pools).map((((name, current, _), note)) => vital(name, big(current), note)),
  ..if most > 0 { (vital(fate-word, if data.plain { big(str(fate)) } else { pips }, data.labels.fate),) },
  ..if expoints-word != "" { (vital(expoints-word, big(available), data.labels.expoints),) },
)
#let across = if vitals.len() > 6 { 4 } else { vitals.len() }
#grid(columns: (1fr,) * (across - 1) + (if across > 4 { 1.3fr } else { 1fr },), gutter: 6pt, ..vitals)
#if data.stats != () { align(center, data.stats.map(((name, value)) => box[#caps(name, size: 8pt) #h(0.3em) #strong(value)]).join(h(2.2em))) }

#let with-skills(attribute) = {
  grid(
    columns: (1fr, auto), align: horizon, strong(attribute.name),
    text(size: 14pt, fill: accent, strong(attribute.score)) + if attribute.modifier != "" [ (#attribute.modifier)],
  )
  set text(size: 9.5pt)
  block(above: 5pt, grid(
    columns: (1fr, auto, auto), column-gutter: 1em, row-gutter: 4.5pt, align: (left, right, right),
    ..attribute.skills.map(((name, ranks, bonus)) => (
      text(fill: if ranks > 0 { ink } else { muted }, name),
      if ranks > 0 { data.labels.ranks.at(str(ranks)) },
      if ranks > 0 { strong(bonus) } else { text(fill: muted, bonus) },
    )).flatten(),
  ))
}
#let alone(attribute) = align(center, stack(
  spacing: 8pt, caps(attribute.name), text(size: 26pt, strong(attribute.score)),
  ..if attribute.modifier != "" { (box(fill: white, stroke: 0.6pt + gold, radius: 8pt, inset: (x: 9pt, y: 3.5pt), attribute.modifier),) },
))
#for group in data.groups {
  let count = group.attributes.len()
  let skilled = group.attributes.any(attribute => attribute.skills != ())
  title(if group.name == "" { data.labels.attributes } else { group.name })
  grid(
    columns: (1fr,) * calc.min(count, if skilled or calc.rem(count, 3) == 0 { 3 } else if calc.rem(count, 5) == 0 { 5 } else { 4 }),
    ..group.attributes.map(attribute => grid.cell(breakable: false, if skilled { with-skills(attribute) } else { alone(attribute) })),
    gutter: 6pt, inset: if skilled { 6pt } else { 9pt }, fill: tint, stroke: 0.6pt + rule,
  )
}

#let entry((name, figure)) = block(width: 100%, inset: (y: 3.5pt), spacing: 0pt, stroke: (bottom: 0.4pt + rule), breakable: false, grid(
  columns: (1fr, auto), gutter: 0.6em, name, if figure == data.labels.applied { text(size: 8pt, fill: muted, emph(figure)) } else { strong(figure) },
))
// Short lists stand side by side. A long one takes the page's width, and flows on to further pages.
#let short = data.lists.filter(list => list.rows.len() <= 8)
#let long = data.lists.filter(list => list.rows.len() > 8)
#for row in short.chunks(3) {
  let spare = calc.max(if data.lists.len() == 1 { 6 } else { 2 }, ..row.map(list => list.rows.len()))
  block(breakable: false, above: 1.3em, grid(columns: (1fr,) * row.len(), gutter: 14pt, ..row.map(list => {
    title(list.title)
    list.rows.map(entry).join()
    block(above: 0pt, blank-lines(calc.max(0, spare - list.rows.len())))
  })))
}
#for list in long {
  title(list.title)
  let wide = list.rows.any(((name, _)) => name.len() > 36)
  grid(columns: (1fr,) * if wide { 2 } else { 3 }, column-gutter: 14pt, align: bottom, ..list.rows.map(entry))
}

#if data.facts != () {
  title(data.labels.particulars)
  grid(columns: (1fr, 1fr), gutter: 7pt, ..data.facts.map(((name, words)) => [#caps(name, size: 8pt) #h(0.3em) #words]))
}
#for (name, words) in data.story {
  title(name)
  par(words)
}

// Whatever is left of the last page is ruled for notes.
#block(height: 1fr, above: 1.3em, layout(room => if room.height > 70pt {
  title(data.labels.notes)
  blank-lines(calc.floor((room.height - 22pt) / 14pt))
}))
