"""Loading an ontology of the size of MeSH: python -m benchmarks.large_ontology"""

import tempfile
from pathlib import Path

from benchmarks.processes import cost

DESCRIPTORS = 30_000
QUALIFIER = (
    "<AllowableQualifier><QualifierReferredTo><QualifierUI>Q000001</QualifierUI><QualifierName><String>an invented "
    "qualifier</String></QualifierName></QualifierReferredTo><Abbreviation>IQ</Abbreviation></AllowableQualifier>\n"
)


def record(number: int) -> str:
    terms = "".join(f"<Term><String>invented term {number} variant {variant}</String></Term>" for variant in range(8))
    return (
        f"<DescriptorRecord><DescriptorName><String>descriptor {number}</String></DescriptorName>"
        f"<AllowableQualifiersList>{QUALIFIER * 44}</AllowableQualifiersList><ConceptList>"
        f'<Concept PreferredConceptYN="Y"><TermList>{terms}</TermList></Concept></ConceptList></DescriptorRecord>\n'
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "mesh.xml")
        with file.open("w") as xml:
            xml.writelines(["<DescriptorRecordSet>", *map(record, range(DESCRIPTORS)), "</DescriptorRecordSet>"])
        script = f"import ontologies; assert len(ontologies.load({str(file)!r}).synonyms('descriptor 7')) == 8"
        print(f"{DESCRIPTORS:,} descriptors, {file.stat().st_size / 1e6:.0f} MB, whole process")
        for name in ("first load", "from the cache"):
            print(f"{name}: {cost('-c', script, cache=folder)}")


if __name__ == "__main__":
    main()
