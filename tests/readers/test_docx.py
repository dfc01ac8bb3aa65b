import base64
import json
from xml.sax.saxutils import escape

import pytest

import citectx
from tests.readers.links import cited, unresolved
from tests.readers.test_sources import zipped

NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
ITEMS = json.dumps(
    {
        "citationItems": [
            {
                "id": "ITEM-1",
                "itemData": {"title": "Prices", "author": [{"family": "Roe"}], "issued": {"date-parts": [[2001]]}},
            }
        ]
    }
)
ENDNOTE = "<EndNote><Cite><Author>Roe</Author><Year>2001</Year><record><titles><title>Prices</title></titles></record></Cite></EndNote>"


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(instruction, data=""):
    def mark(kind, inside=""):
        return f'<w:r><w:fldChar w:fldCharType="{kind}">{inside}</w:fldChar></w:r>'

    pieces = "".join(
        f"<w:r><w:instrText>{escape(part)}</w:instrText></w:r>" for part in (instruction[:9], instruction[9:])
    )
    return (
        mark("begin", f"<w:fldData>{data}</w:fldData>") + pieces + mark("separate") + run("(Roe, 2001)") + mark("end")
    )


def docx(paragraphs, footnote=""):
    body = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in paragraphs)
    return zipped(
        {
            "word/document.xml": f"<w:document {NAMESPACE}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f'<w:footnotes {NAMESPACE}><w:footnote w:id="2"><w:p>{footnote}</w:p></w:footnote></w:footnotes>',
        }
    )


@pytest.mark.parametrize(
    "citation",
    [
        field(f" ADDIN ZOTERO_ITEM CSL_CITATION {ITEMS}"),
        field(f"ADDIN CSL_CITATION {ITEMS}"),
        field(f" ADDIN EN.CITE {ENDNOTE}"),
        field(" ADDIN EN.CITE ", base64.b64encode(ENDNOTE.encode()).decode()),
        f'<w:sdt><w:sdtPr><w:tag w:val="MENDELEY_CITATION_v3_{base64.b64encode(ITEMS.encode()).decode()}"/></w:sdtPr><w:sdtContent>{run("(Roe, 2001)")}</w:sdtContent></w:sdt>',
    ],
    ids=["zotero", "mendeley", "endnote", "endnote data", "mendeley cite"],
)
def test_citation_fields(write, citation):
    paper = citectx.read(
        write(
            "a.docx",
            docx(
                [run("Prices rose ") + "<w:del><w:r><w:delText>not </w:delText></w:r></w:del>" + citation + run(".")]
                * 2
            ),
        )
    )
    assert cited(paper) == {"Prices rose (Roe, 2001).": ["roe2001"] * 2}
    assert [reference.title for reference in paper.references] == ["Prices"]


def test_a_citation_in_a_footnote_belongs_to_its_sentence(write):
    body = run("Prices rose.") + '<w:r><w:footnoteReference w:id="2"/></w:r>' + run(" Wages fell.")
    paper = citectx.read(write("a.docx", docx([body], field(f"ADDIN ZOTERO_ITEM CSL_CITATION {ITEMS}"))))
    assert cited(paper) == {"Prices rose.": ["roe2001"]}


def test_a_damaged_field_is_unresolved(write):
    assert unresolved(citectx.read(write("a.docx", docx([run("Prices rose ") + field("ADDIN CSL_CITATION {")])))) == [
        "(Roe, 2001)"
    ]


def test_typed_citations_with_a_list_that_word_numbers(write):
    listed = ["<w:pPr><w:numPr/></w:pPr>" + run(f"Roe J. {title}. Annals. 2001;1:2.") for title in ("Wages", "Prices")]
    body = run("Prices rose.") + run("2", '<w:vertAlign w:val="superscript"/>')
    paper = citectx.read(write("a.docx", docx([run("On Prices"), body, run("References"), *listed])))
    assert (paper.title, cited(paper), paper.references[1].title) == ("On Prices", {"Prices rose.²": ["2"]}, "Prices")


def test_real_footnote_fields(samples):
    assert len(citectx.read(samples / "docx/metypeset-zotero-footnotes.docx").citations) == 3
