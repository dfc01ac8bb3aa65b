"""JATS, TEI and S2ORC."""

import json

import pytest

import citectx
from citectx import InputError
from tests.readers.links import cited, unresolved

REFS = "".join(
    f'<ref id="r{number}"><mixed-citation>Roe J. Study {number}. Annals. 2001;1:2.</mixed-citation></ref>'
    for number in range(1, 8)
)


def jats(body, refs=REFS, doctype='<!DOCTYPE article PUBLIC "-//NLM//DTD" "http://example.invalid/jats.dtd">'):
    return f"{doctype}<article><body><sec><title>Results</title>{body}</sec></body><back><ref-list>{refs}</ref-list></back></article>"


@pytest.mark.parametrize(
    "marker",
    [
        '[<xref rid="r3">3</xref>&ndash;<xref rid="r6">6</xref>]',
        '[<xref rid="r3">3–6</xref>]',
        '<xref ref-type="bibr" rid="r3">[3]</xref>–<xref ref-type="bibr" rid="r6">[6]</xref>',
        '<sup><xref rid="r3">3</xref>,<xref rid="r4 r5 r6">4-6</xref></sup>',
    ],
)
def test_a_range_cites_everything_between_its_ends(write, no_network, marker):
    (citation,) = citectx.read(write("a.nxml", jats(f"<p>Bees fly {marker}.</p>"))).citations
    assert citation.references == ("r3", "r4", "r5", "r6")


def test_inline_tags_keep_the_sentence_whole_and_ids_apart(write):
    ids = '<pub-id pub-id-type="doi">10.1000/abc</pub-id><pub-id pub-id-type="pmid">123</pub-id>'
    body = "<p>Mice lacking <italic>Abc1</italic> <fig><caption><p>A mouse.</p></caption></fig>lived longer.</p>"
    paper = citectx.read(
        write(
            "a.txt", jats(body, f'<ref id="r1"><element-citation><source>Mice</source>{ids}</element-citation></ref>')
        )
    )
    assert [(each.text, each.kind) for each in paper.sentences] == [
        ("Mice lacking Abc1 lived longer.", "text"),
        ("A mouse.", "caption"),
    ]
    assert paper.references[0].doi == "10.1000/abc"


def test_a_link_that_contradicts_its_text_gets_a_warning(write):
    paper = citectx.read(write("a.xml", jats('<p>Bees fly (Ash <xref rid="r1">2001</xref>).</p>')))
    assert "other authors" in paper.warnings[0]


@pytest.mark.parametrize(
    "entities",
    ['<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">', '<!ENTITY b SYSTEM "secret.txt">', f'<!ENTITY b "{"a" * 999}">'],
    ids=["nested", "external", "long"],
)
def test_entity_bombs_and_external_entities_are_refused(write, entities):
    with pytest.raises(InputError, match="entity 'b'"):
        citectx.read(write("a.xml", jats("<p>&b;</p>", doctype=f"<!DOCTYPE article [{entities}]>")))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (jats("<p>cut"), "not well-formed"),
        ("<?xml version='1.0'?><feed/>", "neither JATS"),
        ('{"body_text": [', "not valid JSON"),
        ('{"body_text": [3]}', "not laid out"),
        ('{"a": 1}', "neither a paper"),
        (jats("<b>" * 999 + "</b>" * 999), "XML"),
    ],
    ids=range(6),
)
def test_a_broken_file_names_the_cause(write, content, cause):
    with pytest.raises(InputError, match=cause):
        citectx.read(write("a.xml", content))


def test_a_dangling_reference_is_unresolved(write):
    spans = [{"start": 9, "end": 12, "ref_id": "BIBREF0"}, {"start": 24, "end": 27, "ref_id": "BIBREF5"}]
    record = {
        "metadata": {"title": "Bees"},
        "body_text": [{"text": "Bees fly [1]. Ants walk [6].", "cite_spans": spans}],
        "bib_entries": {"BIBREF0": {"title": "Flight"}},
    }
    paper = citectx.read(write("a.json", json.dumps(record).encode("utf-16")))
    assert (cited(paper), unresolved(paper)) == ({"Bees fly [1].": ["BIBREF0"], "Ants walk [6].": []}, ["BIBREF5"])


def test_every_real_sample_has_citations_that_stand_where_they_say(samples, cli):
    files = [
        file
        for pattern in ("jats/*", "tei/*", "s2orc/*", "latex/*", "markdown/*/*md", "docx/pandoc*", "pdf/*")
        for file in samples.glob(pattern)
    ]
    assert len(files) > 30
    for file in files:
        paper = json.loads(cli("read", file, "--json")[1])
        assert sum(bool(each["references"]) for each in paper["citations"]) > 0.7 * len(paper["citations"]), file
        for citation in paper["citations"]:
            assert paper["sentences"][citation["sentence"]]["text"][citation["start"] :].startswith(
                citation["marker"]
            ), file
