"""Self-contained pages from templates. Everything that goes into one is escaped."""

import secrets
from functools import cache
from pathlib import Path
from typing import Any

from citectx.reports.wording import counted, highlighted, location, place


def file_link(path: Path, page: int | None = None) -> str:
    return path.resolve().as_uri() + (f"#page={page}" if page else "")


@cache
def _environment(package: str) -> Any:
    import jinja2

    loader = jinja2.ChoiceLoader([jinja2.PackageLoader(package), jinja2.PackageLoader("citectx.reports")])
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.globals.update(
        counted=counted, highlighted=highlighted, location=location, place=place, file_link=file_link
    )
    return environment


def render(template: str, package: str = "citectx.reports", **values: Any) -> str:
    """The page's policy allows its own script, by a nonce, and no request to anywhere."""
    return str(_environment(package).get_template(template).render(nonce=secrets.token_hex(12), **values))
