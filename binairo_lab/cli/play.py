"""`binairo-lab play`: the game as a plain page, served by Voilà to this machine alone."""

import json
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from binairo_lab.cli.options import add_symbols
from binairo_lab.cli.output import OK
from binairo_lab.core.errors import InputError

_HIGHEST_PORT = 65535


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=8866, help="the first port to try (default: %(default)s)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--theme", choices=["light", "dark"], help="the colours (default: as your system has them)"
    )
    add_symbols(parser, default=None, otherwise="the last choice")


def run(args: Namespace) -> int:
    if not 1 <= args.port <= _HIGHEST_PORT:
        raise InputError(f"the port must be from 1 to {_HIGHEST_PORT}, not {args.port}.")
    from binairo_lab.cli.play_page import serve  # Voilà is slow to load

    with tempfile.TemporaryDirectory(prefix="binairo-lab-") as folder:
        notebook = _write_notebook(Path(folder), args.symbols, system_theme=args.theme is None)
        serve(notebook, port=args.port, theme=args.theme or "light", browser=not args.no_browser)
    return OK


def _write_notebook(folder: Path, symbols: str | None, *, system_theme: bool) -> Path:
    """The page is a notebook of one cell, whose code Voilà hides."""
    source = f"import binairo_lab as bl\n\nbl.play(symbols={symbols!r})"
    cell = {"cell_type": "code", "id": "game", "source": source, "metadata": {}}
    notebook = {
        "cells": [cell | {"outputs": [], "execution_count": None}],
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3"},
            "system_theme": system_theme,
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    file = folder / "Binairo.ipynb"
    file.write_text(json.dumps(notebook), encoding="utf-8")
    return file
