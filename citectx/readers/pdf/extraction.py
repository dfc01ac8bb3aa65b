"""The words of a PDF with their places and fonts. Only this module talks to PDFium."""

import ctypes
import math
import re
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from citectx import limits
from citectx.errors import InputError
from citectx.readers.pdf.layout import Font, Piece, Segment

_BOLD = re.compile(
    r"bold|black|heavy|semib|demi|medi(?!um)|cmbx|cmb\d|sfbx|[-.]b(?:d|i|ol)?(?:it)?(?:\+\w+)?$", re.IGNORECASE
)
_ITALIC = re.compile(r"ital|obli|cmti|sfti|[-.]b?it?(?:\+\w+)?$", re.IGNORECASE)
_LINE_END_HYPHEN = str.maketrans("\ufffe\x02", "--")
_WORD = re.compile("[^\\s\ufffe\x02]+[\ufffe\x02]?|[\ufffe\x02]")
_GAP_BETWEEN_SEGMENTS = 0.9  # of the type size
_pdfium_lock = threading.Lock()  # PDFium is not thread-safe


@dataclass(frozen=True)
class Document:
    pages: list[list[Segment]]
    metadata: dict[str, str]
    sideways: str
    """Text that runs across the first page's own direction, such as arXiv's stamp."""
    warnings: list[str]


def extract(data: bytes, name: str) -> Document:
    import pypdfium2

    with _pdfium_lock:
        try:
            pdf = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            raise InputError(f"{name} {_cause(data, str(error))}") from error
        try:
            if len(pdf) > limits.PDF_PAGES:
                raise InputError(f"{name} has {len(pdf):,} pages, above the limit of {limits.PDF_PAGES:,}.")
            read = [_page(pdf, number) for number in range(len(pdf))]
            metadata = {key: _metadata(pdf, key) for key in ("Title", "Author", "Subject", "CreationDate")}
        finally:
            pdf.close()
    pages = [segments for segments, _ in read]
    return Document(pages, metadata, read[0][1] if read else "", _checked(pages, data, name))


def _metadata(pdf: Any, key: str) -> str:
    try:
        return str(pdf.get_metadata_value(key))
    except UnicodeError:
        return ""


def _is_cut_off(data: bytes) -> bool:
    return b"%%EOF" not in data[-8192:]


def _cause(data: bytes, error: str) -> str:
    if "password" in error.lower() or "security" in error.lower():
        return "is encrypted and needs a password. Save a copy without one."
    if _is_cut_off(data):
        return "is cut off: the end of the PDF is missing. Download the paper again."
    return "is a damaged PDF. Download the paper again."


def _checked(pages: list[list[Segment]], data: bytes, name: str) -> list[str]:
    """Refuse a PDF without usable text, and warn of one that has it only in part."""
    sample = " ".join(segment.text for page in pages[:20] for segment in page)
    blank = [number for number, page in enumerate(pages, 1) if not page]
    if len(blank) == len(pages):
        cause = (
            _cause(data, "")
            if _is_cut_off(data)
            else "has only images and no text, as a scan does. Run OCR on it first."
        )
        raise InputError(f"{name} {cause}")
    if len(sample) > 500 and sum(map(len, re.findall(r"[^\W\d_]{3,}", sample))) < 0.15 * len(sample):
        raise InputError(
            f"{name} has no readable text: its fonts do not say which letters they show. Run OCR on it first."
        )
    warnings = ["The PDF is cut off, so its end may be missing."] if _is_cut_off(data) else []
    if blank:
        listed = ", ".join(map(str, blank[:10])) + ", …" * (len(blank) > 10)
        warnings.append(
            f"No text was found on {len(blank)} of {len(pages)} pages ({listed}); they may be scans or figures."
        )
    return warnings


def _page(pdf: Any, number: int) -> tuple[list[Segment], str]:
    """The segments in the page's main direction, and the text in any other."""
    import pypdfium2

    by_angle: dict[int, list[Piece]] = defaultdict(list)
    try:
        page = pdf[number]
        for angle, piece in _pieces(page.get_textpage()):
            by_angle[angle].append(piece)
        page.close()
    except pypdfium2.PdfiumError:
        return [], ""
    main = (
        by_angle.pop(Counter({angle: len(pieces) for angle, pieces in by_angle.items()}).most_common(1)[0][0])
        if by_angle
        else []
    )
    return _segments(main), "".join(" " * piece.spaced + piece.text for pieces in by_angle.values() for piece in pieces)


def _pieces(textpage: Any) -> Iterator[tuple[int, Piece]]:
    """Each piece with its direction in degrees, at coordinates turned so that it reads from left to right."""
    import pypdfium2.raw as pdfium

    handle, count = textpage.raw, textpage.count_chars()
    text = textpage.get_text_range() if count else ""
    if len(text) != count:
        text = "".join(chr(min(pdfium.FPDFText_GetUnicode(handle, place), 0x10FFFF)) for place in range(count))
    # The same function, but returning a number, which compares faster than a pointer object.
    object_at = ctypes.cast(
        pdfium.FPDFText_GetTextObject, ctypes.CFUNCTYPE(ctypes.c_void_p, type(handle), ctypes.c_int)
    )
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    styles: dict[int, tuple[Font, int]] = {}
    for word in _WORD.finditer(text):
        start, end = word.span()
        spaced = start > 0 and (text[start - 1].isspace() or text[start - 1] in "\ufffe\x02")
        while start < end:
            owner, stop = object_at(handle, start), end
            if end - start > 1 and object_at(handle, end - 1) != owner:
                stop = next(place for place in range(start + 1, end) if object_at(handle, place) != owner)
            if owner not in styles:
                styles[owner] = _style(pdfium, handle, start)
            font, angle = styles[owner]
            pdfium.FPDFText_GetCharOrigin(handle, start, x, y)
            pdfium.FPDFText_GetLooseCharBox(handle, stop - 1, box)
            left, right, down = x.value, box.right, -y.value
            if angle:
                turned = {90: (y.value, box.top, x.value), 180: (-x.value, -box.left, y.value)}
                left, right, down = turned.get(angle, (-y.value, -box.bottom, -x.value))
            yield angle, Piece(_joined(text[start:stop]), left, max(left, right), down, font, spaced)
            start, spaced = stop, False


def _joined(text: str) -> str:
    """PDFium gives a character beyond 16 bits as two halves, and any hyphen at a line's end as a mark of its own."""
    if text.isascii() and text.isprintable():
        return text
    return text.translate(_LINE_END_HYPHEN).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _style(pdfium: Any, handle: Any, place: int) -> tuple[Font, int]:
    matrix, buffer, flags = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128), ctypes.c_int()
    pdfium.FPDFText_GetMatrix(handle, place, matrix)
    pdfium.FPDFText_GetFontInfo(handle, place, buffer, len(buffer), flags)
    name = buffer.value.decode("latin-1")
    # The size that a PDF states is scaled by its text matrix, and is often 1.
    scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
    size = round(abs(pdfium.FPDFText_GetFontSize(handle, place)) * scale, 1)
    if size < 2:  # bitmap fonts have no meaningful size, so measure a glyph
        box = pdfium.FS_RECTF()
        pdfium.FPDFText_GetLooseCharBox(handle, place, box)
        size = max(2.0, round(abs(box.top - box.bottom)))
    bold = bool(_BOLD.search(name) or flags.value & 1 << 18)
    angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360
    return Font(name, size, bold, bool(_ITALIC.search(name) or flags.value & 1 << 6)), angle


def _segments(pieces: list[Piece]) -> list[Segment]:
    runs: list[list[Piece]] = []
    for piece in pieces:
        last = runs[-1][-1] if runs else None
        if last and len(runs[-1]) == 1 and _is_drop_capital(last, piece):
            runs[-1] = [last._replace(y=piece.y, font=piece.font, right=piece.left), piece._replace(spaced=False)]
            continue
        size = max(piece.font.size, last.font.size) if last else 0
        if (
            last
            and abs(piece.y - last.y) < 0.62 * size
            and -1.2 * size < piece.left - last.right < _GAP_BETWEEN_SEGMENTS * size
        ):
            runs[-1].append(piece)
        else:
            runs.append([piece._replace(spaced=False)])
    return [Segment(run) for run in runs]


def _is_drop_capital(letter: Piece, following: Piece) -> bool:
    is_large = letter.font.size > 2 * following.font.size
    is_beside = (
        abs(following.left - letter.right) < following.font.size and 0 < letter.y - following.y < letter.font.size
    )
    return len(letter.text) == 1 and letter.text.isupper() and is_large and is_beside
