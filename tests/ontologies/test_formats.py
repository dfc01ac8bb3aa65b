import gzip
import zipfile

import pytest

import ontologies
from ontologies import OntologyError
from ontologies.formats import wordnet

OWL = """<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:o="http://www.geneontology.org/formats/oboInOwl#">
<owl:Ontology rdf:about="http://example.invalid/o"><owl:imports rdf:resource="http://example.invalid/gone.owl"/></owl:Ontology>
<owl:Class rdf:about="http://example.invalid/1"><rdfs:label>fever</rdfs:label><o:hasExactSynonym>pyréxia</o:hasExactSynonym>
  <o:hasBroadSynonym>illness</o:hasBroadSynonym><rdfs:label xml:lang="fi">kuume</rdfs:label></owl:Class>
<owl:Class rdf:about="http://example.invalid/2"><rdfs:label>fever</rdfs:label><o:hasExactSynonym>ague</o:hasExactSynonym>
  <owl:deprecated rdf:datatype="http://www.w3.org/2001/XMLSchema#boolean">true</owl:deprecated></owl:Class>
</rdf:RDF>"""
OWL_XML = """<?xml version="1.0"?>
<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="http://example.invalid/o">
<Prefix name="rdfs" IRI="http://www.w3.org/2000/01/rdf-schema#"/><Import>http://example.invalid/gone.owl</Import>
<AnnotationAssertion><AnnotationProperty abbreviatedIRI="rdfs:label"/><IRI>#1</IRI>
<Literal>fever</Literal></AnnotationAssertion>
<AnnotationAssertion><AnnotationProperty IRI="http://www.w3.org/2004/02/skos/core#altLabel"/><IRI>#1</IRI>
<Literal xml:lang="en">pyréxia</Literal></AnnotationAssertion></Ontology>"""
TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:1> skos:prefLabel "fever"@en-GB, "kuume"@fi ; skos:altLabel "pyréxia"@en ."""
OBO = """format-version: 1.2
date: not a date

[Term]
id: X:1
name: fever
synonym: "pyréxia" EXACT []
broad_synonym: "illness" []

[Term]
id: X:2
name: fever
synonym: "ague" EXACT []
is_obsolete: true
"""
MESH = """<?xml version="1.0"?><!DOCTYPE DescriptorRecordSet SYSTEM "http://example.invalid/mesh.dtd">
<DescriptorRecordSet><DescriptorRecord><DescriptorName><String>fever</String></DescriptorName><ConceptList>
<Concept PreferredConceptYN="Y"><TermList><Term><String>pyréxia</String></Term>
<Term IsPermutedTermYN="Y"><String>fever, the</String></Term></TermList></Concept>
<Concept PreferredConceptYN="N"><ConceptRelationList><ConceptRelation RelationName="BRD"/></ConceptRelationList>
<TermList><Term><String>illness</String></Term></TermList></Concept></ConceptList></DescriptorRecord></DescriptorRecordSet>"""
FORMATS = {
    "owl": OWL,
    "owx": OWL_XML,
    "ttl": TURTLE,
    "obo": OBO,
    "mesh": MESH,
    "csv": 'Term,Synonym\n\n"fever", pyréxia\n',
    "columns": "id,Preferred Label,synonyms,type\nS1,fever,pyréxia,symptom\n",
    "semicolons": "My list\nfever;pyréxia;\n",
    "tsv": "# a comment\nfever\tpyréxia\n",
}
SAVED = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_exact_current_english_synonyms_offline(write, no_network, name, saved):
    assert ontologies.load(write("terms", SAVED[saved](FORMATS[name]))).concepts == (("fever", "pyréxia"),)


@pytest.mark.parametrize("name", ["owl", "obo", "mesh"])
def test_wider_scopes_come_on_request(write, name):
    path = write("terms", FORMATS[name])
    assert ontologies.load(path, scopes="broad").synonyms("Fever") == {"pyréxia", "illness"}
    assert ontologies.load(path, scopes=["narrow"]).synonyms("fever") == {"pyréxia"}


@pytest.mark.parametrize("name", ["owl", "ttl"])
def test_other_languages_come_on_request(write, name):
    assert ontologies.load(write("terms", FORMATS[name]), languages="en,fi").synonyms("fever") == {"pyréxia", "kuume"}


def test_merged_concepts_do_not_chain(write):
    merged = ontologies.load(write("a.csv", "cold,chill"), write("b.csv", "cold,coryza"))
    assert (merged.synonyms("cold"), merged.synonyms("chill")) == ({"chill", "coryza"}, {"cold"})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.owl", OWL[:-40], "cannot be read as OWL"),
        ("a.ttl", TURTLE[:-9], "cannot be read as Turtle"),
        ("a.obo", "[Term]\nname: no id\n", "not valid OBO"),
        ("a.xml", MESH[:-40], "cannot be read as MeSH"),
        ("a.obo", "[Term]\nid: X:1\nname: fever\n", "no synonyms"),
        ("a.csv", "fever\ncough\n", "no synonyms"),
        ("a.owl", "<!DOCTYPE html><html></html>", "web page"),
        ("a.obo.gz", gzip.compress(OBO.encode(), mtime=0)[:-20], "cannot be read"),
        ("a.xlsx", b"PK\x03\x04", "spreadsheet"),
        ("a.csv", "", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_ontology_names_the_file_and_the_cause(write, name, content, cause):
    with pytest.raises(OntologyError, match=f"{name} .*{cause}"):
        ontologies.load(write(name, content))


def test_a_large_ontology_is_cached_by_content(write, empty_cache):
    rows = "".join(f"bee {number},wasp {number}\n" for number in range(9000))
    first = ontologies.load(write("a.csv", rows))
    (entry,) = (empty_cache / "ontologies").iterdir()
    entry.write_text('{"concepts": [["from", "cache"]]}')
    assert ontologies.load(write("renamed.csv", rows)).concepts == (("cache", "from"),)
    assert len(ontologies.load(write("a.csv", rows + "one,more"))) == 9001
    entry.write_text("{damaged")
    assert ontologies.load(write("a.csv", rows)).concepts == first.concepts


@pytest.mark.parametrize("twins", [("symp.owl", "symp.obo"), ("yso-archaeology.skos.rdf", "yso-archaeology.skos.ttl")])
@pytest.mark.parametrize("wider", [{}, {"scopes": "all", "languages": "all"}])
def test_two_formats_of_one_ontology_agree(samples, twins, wider):
    first, second = (set(ontologies.load(samples / "ontology" / name, **wider).concepts) for name in twins)
    assert first == second
    assert len(first) > 10


def test_wordnet_loads_from_a_plain_folder_and_from_nltk_data(tmp_path, no_network):
    try:
        folder = wordnet.locate()
    except OntologyError:
        pytest.skip("needs WordNet, such as Debian's wordnet-base")
    assert "automobile" in ontologies.load("wordnet").synonyms("car")
    if folder.is_dir():
        (tmp_path / "corpora").mkdir()
        with zipfile.ZipFile(tmp_path / "corpora/wordnet.zip", "w") as archive:
            for file in folder.glob("*.*"):
                archive.write(file, f"wordnet/{file.name}")
        assert "infarct" in ontologies.load(tmp_path).synonyms("infarction")
