"""Run the topics named, or all of them, and print one Markdown table."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.figures import CannotRun


def topics() -> list[str]:
    """The modules here that measure something."""
    files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    return [file.stem for file in files if "\ndef measure(" in file.read_text(encoding="utf-8")]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("topic", nargs="*", help=", ".join(topics()))
    chosen = parser.parse_args().topic or topics()
    if unknown := set(chosen) - set(topics()):
        parser.error(f"no topic {', '.join(sorted(unknown))}; there are {', '.join(topics())}")
    print("| work | measured | target | |\n| --- | --- | --- | --- |")
    missed = False
    for topic in chosen:
        try:
            for figure in import_module(f"benchmarks.{topic}").measure():
                print(figure, flush=True)
                missed |= figure.met is False
        except CannotRun as reason:
            print(f"{topic} stopped: {reason}", file=sys.stderr)
            missed = True
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
