"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError

from binairo_lab.core.deadline import DEFAULT_TIME_LIMIT
from binairo_lab.core.errors import quoted, seconds
from binairo_lab.core.symbols import SYMBOL_SETS


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a puzzle")


def add_symbols(parser: ArgumentParser, default: str = "suns") -> None:
    parser.add_argument(
        "--symbols",
        choices=list(SYMBOL_SETS),
        default=default,
        help="the shapes and the words (default: %(default)s)",
    )


def add_no_distinct(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-distinct",
        dest="distinct",
        action="store_false",
        help="switch rule 3 off, so that lines may repeat",
    )


def add_time_limit(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        type=_time_limit,
        default=DEFAULT_TIME_LIMIT,
        metavar="SECONDS",
        help="for each puzzle (default: %(default)g)",
    )


def _time_limit(text: str) -> float:
    try:
        return seconds(float(text))
    except ValueError:
        raise ArgumentTypeError(f"{quoted(text)} is not a number of seconds above 0") from None
