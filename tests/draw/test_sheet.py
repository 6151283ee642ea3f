from xml.etree import ElementTree

from binairo_lab.core.grid import empty_grid
from binairo_lab.draw.board import board_svg
from binairo_lab.draw.png import to_png
from binairo_lab.draw.sheet import captioned, sheet_svg

SVG = "{http://www.w3.org/2000/svg}"


def test_a_sheet_is_one_document_with_every_grid_numbered():
    root = ElementTree.fromstring(sheet_svg(empty_grid(4, side) for side in range(4, 14, 2)))
    assert len(root.findall(f".//{SVG}svg")) == 5
    assert [text.text for text in root.iter(f"{SVG}text")] == list("12345")


def test_a_caption_stays_text():
    caption = '<script>"é" & #$ \x00'
    svg = captioned([board_svg(empty_grid(4, 4))], caption, title="</svg>")
    texts = [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]
    assert texts == ["</svg>", caption.replace("\x00", "\ufffd")]
    assert to_png(svg).startswith(b"\x89PNG")
