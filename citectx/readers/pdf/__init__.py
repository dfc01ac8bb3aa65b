"""PDF: glyphs -> words -> lines in reading order -> paragraphs -> sections."""

from citectx.readers.draft import Draft
from citectx.readers.pdf.columns import reading_order
from citectx.readers.pdf.extraction import extract
from citectx.readers.pdf.furniture import without_furniture
from citectx.readers.pdf.paragraphs import paragraphs
from citectx.readers.pdf.structure import structured


def read_pdf(data: bytes, name: str) -> Draft:
    document = extract(data, name)
    pages, furniture = without_furniture(document.pages)
    lines = [line for number, segments in enumerate(pages, 1) for line in reading_order(segments, number)]
    return structured(paragraphs(lines), document, furniture)
