"""The scripts and styles of the widgets. There is no build step: files are joined as they are."""

from importlib.resources import files

from binairo_lab.draw.palettes import DARK, LIGHT, css_variables

_ROOTS = ":is(.bl-app, .bl-board)"
_DARK_PAGES = ':is([data-jp-theme-light="false"], .vscode-dark, .theme-dark)'


def static(*names: str) -> str:
    """The files of `widgets/static`, joined."""
    folder = files("binairo_lab.widgets") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def script(*names: str) -> str:
    """A widget's module: what all of them share, and then its own files."""
    return static("dom.js", "guards.js", "link.js", *names)


def shared_css() -> str:
    """The colours of both themes, and the look of panels and buttons.

    The theme is the notebook's, or the system's under an element of the class `bl-system-theme`.
    """
    dark = f"{_ROOTS} {{{css_variables(DARK)} color-scheme: dark;}}"
    return (
        f"{_ROOTS} {{{css_variables(LIGHT)}}}\n"
        f"{_DARK_PAGES} {dark}\n"
        f"@media (prefers-color-scheme: dark) {{ .bl-system-theme {dark} }}\n"
        + static("shared.css")
    )
