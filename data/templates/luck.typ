// How often each face has come up, for each kind of die, sized to be read on a phone.
#let kinds = json(bytes(sys.inputs.data))
#let (ink, bar, fair) = ("#f2f3f5", "#9d90f0", "#46c46e").map(rgb)
#let (width, height, top-edge) = (396pt, 76pt, 22pt)

#set page(width: 420pt, height: auto, margin: 12pt, fill: rgb("#26282d"))
#set text(font: ("Noto Sans", "DejaVu Sans Mono"), size: 14pt, fill: ink)

#for kind in kinds {
  let sides = kind.counts.len()
  let even = kind.counts.sum() / sides
  let slot = width / sides
  let y(count) = top-edge + height * (1 - count / calc.max(..kind.counts))
  let every = if sides <= 12 { 1 } else if sides <= 30 { 5 } else { 10 }
  block(width: width, height: top-edge + height + 20pt, spacing: 8pt, {
    place(strong(kind.title))
    place(right, text(fill: fair, kind.fair))
    for (n, count) in kind.counts.enumerate() {
      let middle = (n + 0.5) * slot
      let thick = calc.min(slot * 0.84, 60pt)
      place(dx: middle - thick / 2, dy: y(count), rect(width: thick, height: y(0) - y(count) + 0.5pt, fill: bar))
      if n == 0 or calc.rem(n + 1, every) == 0 {
        place(dx: calc.min(middle, width - 12pt) - 20pt, dy: y(0) + 6pt, box(width: 40pt, align(center, str(n + 1))))
      }
    }
    place(dy: y(even), line(length: width, stroke: 1.5pt + fair))
  })
}
