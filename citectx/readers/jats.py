"""JATS, as PubMed Central and publishers write it."""

from dataclasses import replace

from citectx.bibliography.entries import described
from citectx.bibliography.printed_entry import parse_entry
from citectx.paper import ABSTRACT, Kind, Reference
from citectx.readers.draft import Block, Draft
from citectx.readers.xml import Element, first_text, text_of
from citectx.text.characters import raised, tidy
from citectx.text.headings import section_name
from citectx.text.identifiers import find_arxiv, find_doi, find_year
from citectx.text.names import full_name

KIND_OF: dict[str, Kind] = {
    "fig": "caption",
    "table-wrap": "caption",
    "supplementary-material": "caption",
    "fn": "footnote",
    "table": "table",
}
SKIPPED = frozenset(
    "ref-list label object-id tex-math disp-formula graphic media permissions annotation sec-meta".split()
)
APART = frozenset({*KIND_OF, "list", "boxed-text", "disp-quote", "def-list", "fig-group"})


def read_jats(root: Element) -> Draft:
    article = next(root.iter("article"), root)
    draft = Draft(
        title=first_text(article, "front//title-group/article-title", ".//book-title"),
        year=min(filter(None, map(find_year, article.xpath("front//pub-date/year/text()"))), default=None),
        doi=find_doi(first_text(article, "front//article-id[@pub-id-type='doi']")),
        authors=[
            *map(
                _name,
                article.xpath(
                    "front//contrib[not(@contrib-type) or @contrib-type='author']//*[self::name or self::string-name]"
                ),
            )
        ],
        references=[_reference(ref, number) for number, ref in enumerate(article.xpath("(back|body)//ref"), 1)],
    )
    if len(root.findall("article")) > 1:
        draft.warnings.append("The file holds several articles; only the first is read.")
    draft.warnings += [
        f"Reference {each.key} could not be read: it is empty." for each in draft.references if not each.raw
    ]
    reader = _Reader(draft)
    for number, abstract in enumerate(article.xpath("front//abstract")):
        reader.walk(
            abstract, (first_text(abstract, "title") or "Summary") if number else ABSTRACT, "text", is_fixed=True
        )
    for part in article.xpath("body|back|floats-group"):
        reader.walk(part, "", "text")
    draft.typed_markers = not any(block.anchors for block in draft.blocks)
    return draft


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._keys = draft, {reference.key for reference in draft.references}

    def walk(self, element: Element, section: str, kind: Kind, is_fixed: bool = False) -> None:
        kind = KIND_OF.get(element.tag, kind)
        if element.tag in ("sec", "app", "ack", "notes") and not is_fixed:
            section = section_name(first_text(element, "title")) or (
                "Acknowledgements" if element.tag == "ack" else section
            )
        if element.tag in ("p", "tr") or (element.tag == "title" and kind == "caption"):
            apart: list[Element] = []
            self._inline(element, self._draft.new_block(section, kind), apart, is_raised=False)
            children = apart
        else:
            children = [child for child in element if child.tag not in SKIPPED]
        for child in children:
            self.walk(child, section, kind, is_fixed)

    def _inline(self, element: Element, block: Block, apart: list[Element], is_raised: bool) -> None:
        is_raised, start = is_raised or element.tag == "sup", block.length

        def add(text: str | None) -> None:
            block.add(raised(text.strip()) if text and is_raised else text or "")

        add(element.text)
        for child in element:
            if child.tag in APART:
                apart.append(child)
            elif child.tag not in SKIPPED and child.get("ref-type") not in ("fn", "table-fn"):
                self._inline(child, block, apart, is_raised)
            add(" " * (child.tag in ("td", "th", "break", "p", "disp-formula")) + (child.tail or ""))
        keys = element.get("rid", "").split()
        if element.tag == "xref" and (element.get("ref-type") == "bibr" or self._keys.intersection(keys)):
            block.mark(start, keys, " ".join(keys))


def _name(name: Element) -> str:
    return full_name(first_text(name, "surname"), first_text(name, "given-names")) or text_of(name)


def _reference(ref: Element, number: int) -> Reference:
    key = ref.get("id") or str(number)
    citation = next(ref.iter("element-citation", "mixed-citation", "citation", "nlm-citation"), ref)
    # Ids side by side have no space between them, so each is read by itself.
    links = " ".join(
        [*map(text_of, ref.iter("pub-id", "ext-link", "uri", "comment")), *ref.xpath(".//@*[local-name()='href']")]
    )
    typed = parse_entry(tidy(" ".join(citation.itertext()).replace(" ,", ",").replace(" .", ".")), key)
    title = first_text(citation, ".//article-title", ".//chapter-title", ".//data-title", ".//source")
    if not title:
        return replace(typed, doi=find_doi(links) or typed.doi)
    people = citation.xpath(
        ".//*[self::name or self::string-name or self::collab][not(../@person-group-type='editor')]"
    )
    year = first_text(citation, ".//year")
    reference = Reference(
        key,
        title,
        tuple(map(_name, people)) or typed.authors,
        find_year(year),
        find_doi(links) or typed.doi,
        arxiv=find_arxiv(f"{links} {typed.raw}"),
    )
    source = first_text(citation, ".//source")
    return described(reference, "" if source == title else source)
