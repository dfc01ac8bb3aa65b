"""The error that an unusable ontology raises."""


class OntologyError(ValueError):
    """The message is one line that names the file and the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.split()))
