"""Made-up puzzle sites, styled in CSS and drawn by a real browser. None copies a real one."""

from random import Random

from tests.pictures.scenes import SIZES, Sample
from tests.pictures.styles import game

_BASE = """
body{margin:0;font:15px sans-serif;background:#fff;color:#222}
header{background:#345;color:#fff;padding:14px;font-size:22px}
nav{float:left;width:170px;padding:12px}
main{margin:20px 20px 20px 210px} button{margin:10px 6px 0 0;padding:6px 14px}
#b{display:grid;grid-template-columns:repeat(var(--n),1em);grid-auto-rows:1em;width:max-content}
#b>div{position:relative;display:grid;place-items:center;box-sizing:border-box}
#b>div:before{font-size:.62em;line-height:1}
i{position:absolute;z-index:2;font:bold .36em/1 sans-serif;width:1em;text-align:center;
  left:100%;top:50%;transform:translate(-50%,-50%)} i.down{left:50%;top:100%}
"""
_DIGITS = ".s0:before{content:'0'}.s1:before{content:'1'}"
_RULED = "#b{gap:1px;background:#999;border:2px solid #333}#b>div{background:#fff}"
_DISCS = "#b>.s0:before,#b>.s1:before{content:'';width:1.2em;height:1.2em;border-radius:50%}"
_DARK = "body{background:#15171c;color:#ddd}"

SITES = {
    "plain table": _DIGITS + _RULED + ".given{font-weight:bold}.entry{color:#00f}",
    "serif, shaded givens": _DIGITS + _RULED + "#b{font-family:serif}#b>.given{background:#ddd}",
    "cards with shadows": _DIGITS
    + "body{background:#eef}#b{gap:.12em}#b>div{background:#fff;border-radius:.15em;"
    "box-shadow:0 2px 4px #0005}#b>.given{background:#456;color:#fff}i{color:#c33}",
    "terminal": _DIGITS
    + "body{background:#000;color:#3f3}#b{font-family:monospace}.free:before{content:'·'}"
    ".entry{color:#070}",
    "neon": _DIGITS
    + _DARK
    + "#b{gap:2px}#b>div{border:1px solid #335}.s0{color:#f6a;text-shadow:0 0 6px #f6a}"
    ".s1{color:#6df;text-shadow:0 0 6px #6df}#b>.given{background:#2a2f45}",
    "buttons": _DIGITS
    + "#b>div{background:#ccc;border:3px outset #eee}#b>.given{background:#aaa}.entry{color:#900}",
    "gradient tiles": _DARK + "#b{gap:.08em}#b>div{background:#2c2f36;border-radius:.2em}"
    "#b>.s0{background:linear-gradient(#f75,#d32)}#b>.s1{background:linear-gradient(#5bf,#27c)}"
    ".given:before{content:'▪';color:#0005}i{background:#fff;color:#000;border-radius:50%}",
    "marbles": _DISCS + _RULED + "#b>div{background:#cfe3cf}#b>.given{background:#9c9}"
    ".s0:before{background:radial-gradient(at 35% 30%,#fff,#ddd 60%,#888)}"
    ".s1:before{background:radial-gradient(at 35% 30%,#888,#111 60%)}",
    "counters in a frame": _DISCS
    + "#b{background:#25b;padding:.2em}#b>.free:before{content:'';width:1.2em;height:1.2em;"
    "border-radius:50%;background:#dde}.s0:before{background:#fc0}.s1:before{background:#113}"
    "i{color:#fff}",
    "weather": _RULED + ".s0:before{content:'☀';color:#e90}.s1:before{content:'☾';color:#24a}"
    "#b>div:before{font-size:.75em}#b{background:#ddd}#b>.given{background:#eee8dd}",
    "magazine": _RULED + ".s0:before{content:'O'}.s1:before{content:'X'}#b{background:#000}"
    "#b>div{background:#fdf3c8}.given{font-weight:bold}.entry{color:#36c;font-style:italic}",
    "typed discs": _RULED
    + ".s0:before{content:'○'}.s1:before{content:'●'}#b>div:before{font-size:.8em}"
    "#b>.given{background:#e4e4e4}",
    "striped rows": _DIGITS
    + "#b>div{border:1px solid #cbd;background:#fff}#b>.odd{background:#f1ecfa}"
    ".entry{color:#c50}.given{font-weight:bold}",
    "crosshair": _DIGITS
    + _RULED
    + "#b>.beside{background:#e2ebf8}#b>.here{background:#b7d4fb}.entry{color:#26c}",
    "wallpaper": _DIGITS + "body{background:linear-gradient(120deg,#f8b,#8cf,#9e9)}#b{gap:3px}"
    "#b>div{background:#fff8;border-radius:4px}.given{font-weight:bold}.entry{color:#63c}",
    "grey squares": "body{background:#d6d6d6}#b{gap:1px;background:#444;border:3px solid #444}"
    "#b>div{background:#808080}#b>.s0{background:#f2f2f2}#b>.s1{background:#2a2a2a}"
    ".given:before{content:'';width:1em;"
    "height:1em;border:.09em outset #999}i{background:#fff}",
}
_NO_CUE = {"counters in a frame"}


def site_screenshot(browser, site, seed):
    """A browser's window on one of the sites, with a game under way."""
    rng = Random(f"{site} {seed}")
    size, signs = rng.choice(SIZES[:-1]), rng.random() < 0.3
    puzzle, position = game(rng, size, signs, rng.choice([0, 0.3, 0.7]))
    here = rng.randrange(size[0]), rng.randrange(size[1])
    cells = "".join(
        _cell((row, col), puzzle, position, here)
        for row in range(size[0])
        for col in range(size[1])
    )
    side = min(rng.randint(36 if signs else 26, 64), 600 // max(size))
    links = "".join(f"<p>{n}x{n} puzzles, level 1 to 10</p>" for n in range(6, 22, 2))
    page = browser.new_page(
        viewport={"width": 1280, "height": 860}, device_scale_factor=rng.choice([1, 1, 1.25, 2])
    )
    page.set_content(
        f"<style>{_BASE}{SITES[site]}</style><header>Puzzle 1010 of the day</header>"
        f"<nav>{links}</nav><main><div id=b style='--n:{size[1]};font-size:{side}px'>{cells}</div>"
        f"{'<button>Check</button><button>0</button><button>1</button>' * 2}</main>"
    )
    data = page.screenshot(**rng.choice([{}, {}, {"type": "jpeg", "quality": 70}]))
    page.close()
    return Sample(data, position if site in _NO_CUE else puzzle, position)


def _cell(cell, puzzle, position, here):
    row, col = cell
    kinds = {
        f"s{position[cell]}": True,
        "free": position[cell] is None,
        "given": puzzle[cell] is not None,
        "entry": puzzle[cell] != position[cell],
        "odd": row % 2,
        "beside": row == here[0] or col == here[1],
        "here": cell == here,
    }
    signs = "".join(
        f"<i class={way}>{sign.replace('x', '×')}</i>"
        for way, other in (("across", (row, col + 1)), ("down", (row + 1, col)))
        if (sign := puzzle.signs.get((cell, other)))
    )
    return f"<div class='{' '.join(kind for kind in kinds if kinds[kind])}'>{signs}</div>"
