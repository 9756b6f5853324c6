"""Three curves to a panel, as SVG for the manual."""

from evaluation.impact.timeline import Chart

COLOURS = "#14635c", "#a8420f", "#566164"


def text(x, y, words, anchor="start", colour="black"):
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def panel(title, curves, counts, axis):
    chart = Chart(len(counts), [share for curve in curves.values() for share in curve])
    yield text(chart.left, 12, title)
    for percent, y in chart.ticks:
        yield f'<path d="M{chart.left} {y}H{chart.right}" stroke="#dedcd4"/>'
        yield text(chart.left - 8, y + 4, f"{percent}%", "end")
    for step, count in enumerate(counts):
        yield text(chart.x(step), chart.bottom + 16, f"{count:,}", "middle")
    yield text(chart.width // 2, chart.height, axis, "middle")
    for x, name, colour in zip((350, 410, 555), curves, COLOURS, strict=True):
        line = chart.line(curves[name])
        yield f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>'
        yield text(x, 12, name, colour=colour)


def drawing(results, counts, axis):
    height = Chart.height + 30
    panels = (
        "\n".join(
            [
                f'<g transform="translate(0 {10 + at * height})">',
                *panel(*result, counts, axis),
                "</g>",
            ]
        )
        for at, result in enumerate(results.items())
    )
    size = f'width="{Chart.width}" height="{height * len(results)}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    )
    return "\n".join([opening, f'<rect {size} fill="white"/>', *panels, "</svg>\n"])
