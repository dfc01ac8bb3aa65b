"""TEI, as GROBID writes it."""

from citectx.bibliography.entries import described
from citectx.paper import ABSTRACT, Kind, Reference
from citectx.readers.draft import Block, Draft
from citectx.readers.xml import Element, first_text, text_of
from citectx.text.headings import section_name
from citectx.text.identifiers import find_arxiv, find_doi, find_year
from citectx.text.names import full_name

_ID = "{http://www.w3.org/XML/1998/namespace}id"
KIND_OF: dict[str, Kind] = {"p": "text", "figDesc": "caption", "note": "footnote", "row": "table"}


def read_tei(root: Element) -> Draft:
    own = next(iter(root.xpath("teiHeader//sourceDesc/biblStruct")), None)
    about = Reference("") if own is None else _reference(own, 0)
    draft = Draft(
        title=first_text(root, "teiHeader//titleStmt/title"),
        year=find_year(first_text(root, "teiHeader//publicationStmt/date/@when")) or about.year,
        doi=about.doi,
        arxiv=about.arxiv,
        authors=list(about.authors),
        references=[_reference(entry, number) for number, entry in enumerate(root.xpath("text//listBibl/biblStruct"))],
    )
    draft.warnings += [
        f"Reference {each.key} could not be read: it is empty." for each in draft.references if not each.raw
    ]
    for paragraph in root.xpath("teiHeader//abstract//p"):
        _inline(paragraph, draft.new_block(ABSTRACT))
    section = ""
    for element in root.xpath(
        "text//*[self::head[parent::div] or self::p or self::figDesc or self::note or "
        "self::row][not(ancestor::listBibl or ancestor::p or ancestor::note or ancestor::figDesc)]"
    ):
        if element.tag == "head":
            section = section_name(text_of(element))
        else:
            _inline(element, draft.new_block(section if element.tag == "p" else "", KIND_OF[element.tag]))
    return draft


def _inline(element: Element, block: Block) -> None:
    start = block.length
    block.add(element.text or "")
    for child in element:
        _inline(child, block)
        block.add(" " * (child.tag in ("s", "cell", "p", "lb")) + (child.tail or ""))
    if element.tag == "ref" and element.get("type") == "bibr":
        block.mark(start, element.get("target", "").replace("#", "").split())


def _reference(entry: Element, number: int) -> Reference:
    people = entry.xpath("analytic/author/persName") or entry.xpath("monogr/author/persName")
    title, venue = first_text(entry, "analytic/title", "monogr/title"), first_text(entry, "monogr/title")
    links = " ".join([*map(text_of, entry.iter("idno")), *entry.xpath(".//ptr/@target")])
    reference = Reference(
        entry.get(_ID, f"b{number}"),
        title,
        tuple(full_name(first_text(name, "surname"), " ".join(map(text_of, name.iter("forename")))) for name in people),
        find_year(first_text(entry, ".//imprint/date/@when", ".//date")),
        find_doi(links),
        first_text(entry, "note[@type='raw_reference']"),
        find_arxiv(links) or find_arxiv(f"arxiv:{first_text(entry, './/idno[@type=' + repr('arXiv') + ']')}"),
    )
    return described(reference, "" if venue == title else venue)
