"""Read a PDF back, as text and as ink on pages."""

import io
import shutil
import subprocess
from functools import cache

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader


@cache
def pages_of(pdf):
    """The text of each page, with single spaces."""
    pages = PdfReader(io.BytesIO(pdf)).pages
    return tuple(" ".join(page.extract_text().split()) for page in pages)


def text_of(pdf):
    return " ".join(pages_of(pdf))


def pdftoppm(pdf, *arguments):
    """What the program prints. Without it, a test that needs it skips."""
    if not shutil.which("pdftoppm"):
        pytest.skip("pdftoppm is not installed")
    command = ["pdftoppm", *arguments]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def rendered(pdf, folder):
    """Each page as an array of red, green and blue, at one pixel to the millimetre."""
    pdftoppm(pdf, "-r", "25.4", "-", folder / "page")
    return [np.asarray(Image.open(file)) for file in sorted(folder.glob("page*.ppm"))]
