"""Results to standard output, messages to standard error, and exit statuses."""

import json
import sys
from collections.abc import Mapping

OK = 0
NOT_UNIQUE = 1
BAD_INPUT = 2


def show(text: str) -> None:
    """Print a result at once, so that a reader down a pipe has it as soon as it is done."""
    if sys.stderr and sys.stderr.isatty():
        from tqdm import tqdm

        tqdm.write(text, file=sys.stdout)  # keeps clear of a progress bar
        sys.stdout.flush()
    else:
        print(text, flush=True)


def show_json(record: Mapping[str, object]) -> None:
    show(json.dumps(record))


def tell(message: str) -> None:
    """Print a message."""
    print(message, file=sys.stderr)


def status_of(verdict: str) -> int:
    return OK if verdict == "unique" else NOT_UNIQUE
