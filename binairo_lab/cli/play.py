"""`binairo-lab play`: the game as a plain page, served by Voilà to this machine alone."""

import json
import tempfile
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path

from binairo_lab.cli.output import OK, show, tell
from binairo_lab.core.errors import InputError
from binairo_lab.core.symbols import SYMBOL_SETS

_HIGHEST_PORT = 65535


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=8866, help="the first port to try (default: %(default)s)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--theme", choices=["light", "dark"], default="light")
    parser.add_argument(
        "--symbols",
        choices=list(SYMBOL_SETS),
        help="the shapes and the words (default: the last choice)",
    )


def run(args: Namespace) -> int:
    if not 1 <= args.port <= _HIGHEST_PORT:
        raise InputError(f"the port must be from 1 to {_HIGHEST_PORT}, not {args.port}.")
    with tempfile.TemporaryDirectory(prefix="binairo-lab-") as folder:
        _serve(_write_notebook(Path(folder), args.symbols), args)
    return OK


def _write_notebook(folder: Path, symbols: str | None) -> Path:
    """The page is a notebook of one cell, whose code Voilà hides."""
    source = f"import binairo_lab as bl\n\nbl.play(symbols={symbols!r})"
    cell = {"cell_type": "code", "id": "game", "source": source, "metadata": {}}
    notebook = {
        "cells": [cell | {"outputs": [], "execution_count": None}],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    file = folder / "Binairo.ipynb"
    file.write_text(json.dumps(notebook), encoding="utf-8")
    return file


def _serve(notebook: Path, args: Namespace) -> None:
    """Serve until Ctrl-C. The address carries a token, to keep other users of this machine out."""
    from voila.app import Voila

    class Server(Voila):  # type: ignore[misc]
        def init_settings(self) -> object:
            """With no folders to search, the kernel is this Python, whatever else is installed."""
            settings = super().init_settings()
            self.kernel_spec_manager.kernel_dirs = []
            return settings

        def launch_browser(self) -> None:
            """Called once the port is open. Voilà's own would leave out the token."""
            show(f"Play at {self.display_url}")
            tell("Press Ctrl-C to stop. Your game is saved after every move.")
            if not args.no_browser:
                threading.Thread(target=webbrowser.open, args=[self.display_url]).start()

    server = Server()
    server.initialize(
        [
            str(notebook),
            "--token",
            "--Voila.ip=127.0.0.1",
            "--Voila.open_browser=True",
            "--Voila.log_level=ERROR",
            f"--port={args.port}",
            f"--theme={args.theme}",
        ]
    )
    server.start()
