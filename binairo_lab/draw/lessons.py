"""The lines that illustrate a lesson or a rule."""

from binairo_lab.core.rules import LineRule, quota
from binairo_lab.draw.board import strip_svg
from binairo_lab.words.lessons import Strip


def illustration_svg(strip: Strip, symbols: str, palette: str, cell_size: float = 26) -> str:
    length = len(strip.text)
    return strip_svg(
        strip.text,
        known=strip.known,
        rule=LineRule(length, quota(length), strip.same, strip.differ),
        symbols=symbols,
        palette=palette,
        filled=strip.filled,
        relied=strip.relied,
        faulty=strip.faulty,
        struck_out=strip.struck_out,
        cell_size=cell_size,
    )
