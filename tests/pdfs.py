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


def rendered(pdf, folder):
    """Each page as an array of red, green and blue, at one pixel to the millimetre."""
    if not shutil.which("pdftoppm"):
        pytest.skip("pdftoppm is not installed")
    subprocess.run(["pdftoppm", "-r", "25.4", "-", folder / "page"], input=pdf, check=True)
    return [np.asarray(Image.open(file)) for file in sorted(folder.glob("page*.ppm"))]
