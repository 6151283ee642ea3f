"""Optional libraries, and what to say when one is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from binairo_lab.core.errors import InputError


@contextmanager
def needs_extra(extra: str, work: str) -> Iterator[None]:
    """Round the imports that an extra provides. `work` is what needs them."""
    try:
        yield
    except ImportError:
        raise InputError(
            f"{work} needs the extra `{extra}`. In the Lab's folder, run "
            f'pip install ".[{extra}]", or uv sync --extra {extra}.'
        ) from None
