"""Real PDFs for tests."""

import io
import re
import textwrap

from reportlab.pdfgen.canvas import Canvas


def pdf(*pages, **options):
    """Each page lists (x, y from the top, text[, size[, font]]), in drawing order. `^{..}` is raised small text."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=(612, 792), invariant=True, **options)
    for page in pages:
        for x, y, text, *style in page:
            size, font = [*style, *(10, "Times-Roman")[len(style) :]]
            for number, part in enumerate(re.split(r"\^\{(.*?)\}", text)):
                scale = 0.65 if number % 2 else 1
                canvas.setFont(font, size * scale)
                canvas.drawString(x, 792 - y + (0.38 * size if number % 2 else 0), part)
                x += canvas.stringWidth(part, font, size * scale)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def column(text, x=72, y=120, width=90, size=10):
    lines = text.split("\n") if "\n" in text else textwrap.wrap(text, width)
    return [(x, y + 1.2 * size * number, line, size) for number, line in enumerate(lines)]


def article(title, body, authors="Ada Marlowe and Ben Quill", references=()):
    page = [(72, 70, title, 16, "Times-Bold"), (72, 92, authors, 11), (72, 120, "1 Introduction", 12, "Times-Bold")]
    page += column(body, y=140)
    if references:
        page += [(72, 500, "References", 12, "Times-Bold"), *column("\n".join([*references, ""]), y=520)]
    return pdf(page)
