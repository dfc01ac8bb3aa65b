def cited(paper):
    """Each citing sentence with the keys that it cites."""
    found = {}
    for citation in paper.citations:
        found.setdefault(paper.sentences[citation.sentence].text, []).extend(citation.references)
    return found


def unresolved(paper):
    return [name for citation in paper.citations for name in citation.unresolved]
