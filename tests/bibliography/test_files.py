import pytest

import citectx
from citectx.bibliography.file_fields import file_paths
from citectx.bibliography.loading import parse_bibliography

BIBTEX = r"""@string{ann = "Annals"}
@ARTICLE{roe, Title = {The {DNA} of P{\'e}rez}, author = {Jo van Roe and Ash, B.}, journal = ann, year = {2001},
  doi = {https://doi.org/10.1000/A\_b}, abstract = {Half (50%) fly.}}"""
RIS = (
    "TY  - JOUR\nID  - roe\nTI  - The DNA of Pérez\nAU  - van Roe, Jo\nAU  - Ash, B.\nPY  - 2001///\nDO  - "
    "10.1000/A_b\nAB  - Half (50%) fly.\nER  -\n"
)
CSL = """[{"id": "roe", "title": "The <i>DNA</i> of Pérez", "DOI": "10.1000/A_b", "issued": {"date-parts": [["2001"]]},
 "author": [{"family": "Roe", "non-dropping-particle": "van", "given": "Jo"}, {"family": "Ash", "given": "B."}], "abstract": "Half (50%) fly."}]"""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", [BIBTEX, RIS, RIS.replace("ER  -\n", ""), CSL], ids=["bibtex", "ris", "ris without end", "csl"]
)
def test_every_format_gives_the_same_reference(write, text, encoding):
    (entry,) = citectx.read(write("refs", text.replace("\n", "\r\n").encode(encoding))).references
    assert (entry.key, entry.title, entry.authors) == ("roe", "The DNA of Pérez", ("van Roe, Jo", "Ash, B."))
    assert (entry.year, entry.doi, entry.abstract) == (2001, "10.1000/a_b", "Half (50%) fly.")


def test_an_unreadable_entry_is_named_and_the_others_are_kept():
    text = "@article{broken, title={No end\n\n@online{tides, title={Tide tables}, month=sep, year=2020}\n@misc{tides, title={Again}}"
    bibliography = parse_bibliography(text, "a.bib")
    assert [(each.key, each.title, each.year) for each in bibliography.references] == [("tides", "Tide tables", 2020)]
    assert "line 1" in bibliography.problems[0]
    assert "broken" in bibliography.problems[0]
    assert "twice" in bibliography.problems[1]


@pytest.mark.parametrize(
    ("value", "path"),
    [
        (r":D$\backslash$:/lit/P{\'{e}}rez.pdf:pdf", "D:/lit/Pérez.pdf"),
        (":/b/x.epub:EPUB, :/b/x.pdf:PDF", "/b/x.pdf"),
        (r"Draft:C\:\\lit\\a\_b.pdf:PDF", "C:/lit/a_b.pdf"),
        (
            "Full Text:files/12/Roe - 2001.pdf:application/pdf;Snapshot:files/13/a.html:text/html",
            "files/12/Roe - 2001.pdf",
        ),
        ("~/lit/Roe, Ash (2001).pdf", "~/lit/Roe, Ash (2001).pdf"),
        (r"C:\lit\x.pdf", "C:/lit/x.pdf"),
        ("file:///home/me/a%20b.pdf", "/home/me/a b.pdf"),
    ],
)
def test_file_fields(value, path):
    assert file_paths(value) == (path,)


def test_joined_strings_comments_and_a_missing_comma():
    text = '@string{z="Zinc"}\n@misc{a, title=z # " works"}\n% @misc{b, title={B}}\n@misc{c, author={C D} title={No comma}}'
    bibliography = parse_bibliography(text, "a.bib")
    assert [each.title for each in bibliography.references] == ["Zinc works"]
    assert "comma" in bibliography.problems[0]


def test_jabrefs_file_directory():
    text = "@misc{x, title={X}, file={:x.pdf:PDF}}\n@Comment{jabref-meta: fileDirectory:pdfs;}"
    assert parse_bibliography(text, "a.bib").references[0].files == ("pdfs/x.pdf",)


def test_every_real_bibliography_reads_whole(samples):
    for file in (samples / "bibliography").iterdir():
        paper = citectx.read(file)
        assert not paper.warnings, file
        assert all(each.title for each in paper.references), file
