"""XML without the network, the file system or entity expansion."""

import re
from html.entities import html5
from typing import Any
from xml.sax.saxutils import escape

from citectx import limits
from citectx.errors import InputError
from citectx.text.characters import tidy

Element = Any

_PROLOGUE_PART = re.compile(
    r"""\s*(?:<\?.*?\?>|<!--.*?-->|(<!DOCTYPE(?:[^\[>"']|"[^"]*"|'[^']*')*+(?:\[.*?\]\s*)?>))""", re.DOTALL
)
_DECLARED = re.compile(r"""<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|([^>]*))""")
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][\w.-]{0,60});")


def parse_xml(text: str, name: str) -> Element:
    """The root, with namespaces removed from tags. Named characters such as &ndash; need no DTD."""
    from lxml import etree

    start, declared = 0, {}
    while part := _PROLOGUE_PART.match(text, start):
        start = part.end()
        for entity, double, single, external in _DECLARED.findall(part[1] or ""):
            value = double or single
            if _ENTITY.search(value) or len(value) > limits.ENTITY_CHARACTERS or (external and "NDATA" not in external):
                raise InputError(
                    f"{name} declares the XML entity {entity!r}, which is nested, external or too long. It is not read."
                )
            declared[entity] = value
    body = _ENTITY.sub(
        lambda found: declared.get(found[1]) or escape(html5.get(f"{found[1]};", found[0])), text[start:]
    )
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(("\n" * text.count("\n", 0, start) + body).encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name} is not well-formed XML: {error.msg}.") from error
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def text_of(element: Element | None, separator: str = "") -> str:
    return "" if element is None else tidy(separator.join(element.itertext()))


def first_text(element: Element, *paths: str) -> str:
    """The text at the first of these XPaths that has any."""
    found = (each for path in paths for each in element.xpath(path))
    return next(filter(None, (tidy(each) if isinstance(each, str) else text_of(each) for each in found)), "")
