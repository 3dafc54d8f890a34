// Typesets the blocks of documents.py, which arrive as JSON.
#let data = json(bytes(sys.inputs.data))
#let footer = state("footer", data.title)
#let grey = rgb("#9aa5b1")

#set document(title: data.title, date: none)
#set text(font: "DejaVu Sans", size: 10pt)
#set page(paper: data.paper, margin: 2cm, footer: context align(center, text(
  size: 8pt, fill: rgb("#52606d"), box(footer.get()) + "  ·  " + counter(page).display(),
)))
#show heading: set block(above: 1.5em, below: 0.9em)
#show raw: set text(size: 9pt)

#let render(it) = {
  if it.kind == "Heading" and it.level == 0 {
    pad(y: 0.6cm, text(size: 28pt, weight: "bold", it.text))
  } else if it.kind == "Heading" {
    heading(level: it.level, it.text)
  } else if it.kind == "Paragraph" {
    par(it.text)
  } else if it.kind == "Preformatted" {
    pad(left: 1em, raw(it.text, block: true))
  } else if it.kind == "Table" {
    set text(size: 9pt)
    let header = if it.header != () { (table.header(..it.header.map(strong)),) } else { () }
    table(columns: it.columns, stroke: 0.5pt + grey, ..header, ..it.rows.flatten())
  } else if it.kind == "Figure" {
    layout(room => block(width: 100%, align(center, image(
      bytes(it.svg), format: "svg", width: calc.min(room.width, it.width * 1pt),
    ))))
  } else if it.kind == "Space" {
    let ruled = block(width: 100%, height: 22pt, spacing: 0pt, stroke: (bottom: 0.5pt + grey))
    block(above: 0.4em, for _ in range(it.lines) { ruled })
  } else if it.kind == "PageBreak" {
    pagebreak(weak: true)
    if it.footer != none {
      footer.update(it.footer)
      counter(page).update(1)
    }
  } else if it.kind == "Together" {
    let body = align(if it.centred { center } else { start }, [#it.blocks.map(render).join()])
    block(above: 1.8em, layout(room => {
      // Kept whole, a nearly full page would leave the title above it alone on a page.
      let is-long = measure(body, width: room.width).height > 0.88 * room.height
      block(width: 100%, breakable: is-long, body)
    }))
  } else if it.kind == "Columns" {
    grid(columns: (1fr,) * it.blocks.len(), gutter: 2em, ..it.blocks.map(render))
  }
}

#data.blocks.map(render).join()
