"""The one error that bad input raises."""


class InputError(ValueError):
    """A file, citation or setting cannot be used. The message is one line: what, where and what to do."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.split()))


def missing_extra(job: str, extra: str) -> InputError:
    """The error for a job whose libraries are not installed."""
    return InputError(f'{job} needs the extra "{extra}". In the project folder, run: pip install ".[{extra}]"')
