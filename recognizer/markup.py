"""HTML from Jinja templates, which escape every value that is not itself rendered HTML."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, /, **values: Any) -> str:
    """Fill a template, named by its path in the package: ``"ui/draw/vote_view.html"``.

    The result is a `markupsafe.Markup`, so another template takes it as it is.
    """
    from markupsafe import Markup

    return Markup(_environment().get_template(template).render(values))


def macros(template: str) -> Any:
    """Return a template's macros, as functions that give HTML like `render`."""
    return _environment().get_template(template).module


def percent(share: float) -> str:
    """Never round up to certainty, or down to impossibility. Templates have this as a filter."""
    return ">99%" if share > 0.99 else "<1%" if share < 0.01 else f"{share:.0%}"


def formatted(value: Any, spec: str) -> str:
    """Python's `format` as a filter: ``{{ share | formatted(".0%") }}``."""
    return format(value, spec)


@cache
def _environment() -> "Environment":
    # Imported late: a command that shows no HTML should not wait for Jinja.
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,  # live panels render many times a second
    )
    environment.filters.update(percent=percent, formatted=formatted)
    return environment
