"""Run Typst. Everything reaches it as JSON, so a user's text is never read as markup.

The templates import no package, so Typst has nothing to fetch.
"""

import json
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread

import typst

from binairo_lab.draw import png
from binairo_lab.draw.printing.page_setup import PageSetup
from binairo_lab.draw.printing.paper import Paper
from binairo_lab.draw.printing.parts import Data
from binairo_lab.draw.printing.user_text import fonts_for, reads_from_right

_TEMPLATES = Path(__file__).parent
_POLL_SECONDS = 0.05


def typeset(
    template: str, title: str, setup: PageSetup, data: Data, tell: Callable[[str], None]
) -> bytes:
    """The PDF that `book`, `worksheet` or `examples` makes of its data."""
    texts = {"title": title, "author": setup.author, "imprint": setup.imprint}
    fonts, complaint = fonts_for(" ".join([*texts.values(), setup.name]))
    shared = {name: {"text": text, "rtl": reads_from_right(text)} for name, text in texts.items()}
    look = {"page": _page(setup.paper), "black": setup.black}
    inputs = {"data": json.dumps(data | shared | look)}
    source = str(_TEMPLATES / f"{template}.typ")
    pdf = _interruptibly(lambda: typst.compile(source, font_paths=fonts, sys_inputs=inputs))
    if complaint:
        tell(complaint)
    return pdf


def _page(paper: Paper) -> Data:
    return {
        "width": paper.width,
        "height": paper.height,
        "bound": paper.gutter is not None,
        "inside": paper.side_margin + (paper.gutter or 0),
        "outside": paper.side_margin,
        "top": paper.top_margin,
        "bottom": paper.bottom_margin,
        "text-width": paper.text_width,
        "text-height": paper.text_height,
        "scale": paper.scale,
        "head": paper.head,
        "gap": paper.gap,
    }


def count_pages(pdf: bytes) -> int:
    """How many pages a PDF from `typeset` has, as the root of its page tree says."""
    return max(map(int, re.findall(rb"/Type\s*/Pages\s*/Count (\d+)", pdf)))


def pages_png(pdf: bytes, numbers: Sequence[int], across: int, width: float) -> bytes:
    """Some pages of a PDF in rows, as a PNG that is `width` pixels wide."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pages.pdf").write_bytes(pdf)
        source = shutil.copyfile(_TEMPLATES / "preview.typ", Path(folder, "preview.typ"))
        return typst.compile(
            str(source),
            format="png",
            ppi=72,
            font_paths=png.fonts(with_text=False),
            sys_inputs={"data": json.dumps({"pages": numbers, "across": across, "width": width})},
        )


def _interruptibly(work: Callable[[], bytes]) -> bytes:
    """Typst cannot be stopped, so it runs in a thread that an interrupt leaves behind."""
    result: Future[bytes] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:  # a panic in Typst is no Exception
            result.set_exception(error)

    Thread(target=run, name="typst", daemon=True).start()
    while not result.done():
        wait([result], _POLL_SECONDS)
    return result.result()
