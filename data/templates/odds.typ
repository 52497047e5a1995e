// A bar chart of a roll's chances, sized to be read on a phone.
#let data = json(bytes(sys.inputs.data))
#let (ink, faint, plain, hit, miss) = ("#f2f3f5", "#44474e", "#9d90f0", "#46c46e", "#80848e").map(rgb)

#set page(width: 420pt, height: 250pt, margin: 12pt, fill: rgb("#26282d"))
#set text(font: ("Noto Sans", "DejaVu Sans Mono"), size: 14pt, fill: ink)

#let bars = data.bars
#let (left-edge, top-edge, width, height) = (54pt, 34pt, 332pt, 166pt)
#let slot = width / bars.len()
#let peak = calc.max(..bars.map(bar => bar.chance)) * 100
// Grid lines fall on round percentages, four at most.
#let tick = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 25).find(step => peak / step <= 4.001)
#let ticks = calc.max(1, calc.ceil(peak / tick - 0.001))
#let y(percent) = top-edge + height * (1 - percent / (ticks * tick))

#let swatch(colour) = box(square(size: 0.7em, fill: colour))
#place(data.caption)
#if data.judged { place(right)[#swatch(hit) #data.legend] }

#for n in range(ticks + 1) {
  place(dx: left-edge, dy: y(n * tick), line(length: width, stroke: faint))
  place(dy: y(n * tick) - 5pt, box(width: left-edge - 6pt, align(right)[#calc.round(n * tick, digits: 1)%]))
}

#let longest = calc.max(..bars.map(bar => bar.label.len()))
#let every = (1, 2, 5, 10, 20, 25, 50, 100).find(n => n * slot >= (longest + 1) * 9pt)
#let offset = bars.slice(0, calc.min(every, bars.len())).position(bar => bar.label.ends-with("0"))
#for (n, bar) in bars.enumerate() {
  let thick = calc.min(slot * 0.84, 60pt)
  let middle = left-edge + (n + 0.5) * slot
  for (share, colour) in ((bar.chance, if data.judged { miss } else { plain }), (bar.success, hit)) {
    if share > 0 {
      let tall = calc.max(y(0) - y(share * 100), 0.8pt)
      place(dx: middle - thick / 2, dy: y(0) - tall, rect(width: thick, height: tall, fill: colour))
    }
  }
  if calc.rem-euclid(n - (if offset == none { 0 } else { offset }), every) == 0 {
    place(dx: middle - 50pt, dy: y(0) + 8pt, box(width: 100pt, align(center, bar.label)))
  }
}
