"""Saving figures and plots as files. Typst converts a figure's SVG to PDF or PNG."""

from __future__ import annotations

import atexit
import io
import json
import shutil
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gofai.drawing.markup import svg_of
from gofai.errors import InputError, excerpt, warn
from gofai.files import extension, write_file
from gofai.text import FilePath

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURE_FORMATS = ("svg", "png", "pdf")
PNG_SCALE, MAX_PNG_SIDE = 3, 6000  # PNG pixels per pixel of the figure, and on a side.
PAGE = 540, 720  # Points. A larger PDF shrinks to this, so that it prints on one page.

# Users' text reaches a template only as JSON data, so it is never read as Typst's markup.
ONE_FIGURE = """
#set page(width: auto, height: auto, margin: 0pt)
#let data = json(bytes(sys.inputs.data))
#image(bytes(data.svg), format: "svg", width: data.width * 1pt)
"""


def picture_format(path: FilePath) -> str:
    """Return the format that a file's name asks for. Call it before long work, to refuse early."""
    ending = extension(path)
    if ending not in PICTURE_FORMATS:
        raise InputError("a picture's name must end in .svg, .png or .pdf", file=str(path))
    return ending


def save_figure(value: object, path: FilePath) -> None:
    """Write a figure, or a value that has one, to a .svg, .png or .pdf file."""
    format, figure = picture_format(path), svg_of(value)
    if figure is None:
        raise TypeError(f"a {type(value).__name__} has no figure")
    write_file(path, converted(figure, format))


def converted(figure: str, format: str) -> bytes:
    """Turn SVG text into the content of an SVG, PNG or PDF file."""
    if format == "svg":
        return figure.encode()
    width, height = svg_size(figure)
    if format == "png":
        scale = min(PNG_SCALE, MAX_PNG_SIDE / max(width, height))
    else:
        scale = min(1, PAGE[0] / width, PAGE[1] / height)
    return typeset(ONE_FIGURE, {"svg": figure, "width": width * scale}, format=format, ppi=72)


def svg_size(figure: str) -> tuple[float, float]:
    """Read the width and height of a figure."""
    *_, width, height = figure.split('viewBox="', 1)[1].split('"', 1)[0].split()
    return float(width), float(height)


def typeset(template: str, data: object, **options: Any) -> bytes:
    """Compile a Typst template on some data. Warn of characters that no font can print."""
    text = json.dumps(data, ensure_ascii=False).encode(errors="replace").decode()
    if lacking := unprintable(text):
        warn(f"no font here has {excerpt(lacking)}: install one that does, or save SVG or HTML")
    return run_typst(template, text, **options)


def unprintable(text: str) -> str:
    """Return the characters of a text that no font on this machine has."""
    rare = "".join(c for c in dict.fromkeys(text) if not c.isascii() and c.isprintable())
    return "" if not rare or is_printable(rare) else "".join(c for c in rare if not is_printable(c))


def is_printable(text: str) -> bool:
    """Tell whether this machine's fonts have every character of a text."""
    import typst

    try:  # The standard PDF/A forbids the box that stands for a missing glyph.
        run_typst("#sys.inputs.data", text, pdf_standards=["a-2b"])
    except typst.TypstError:
        return False
    return True


def run_typst(template: str, data: str, **options: Any) -> bytes:
    """Compile a Typst template with `data` as its input, and return the output's bytes."""
    import typst

    content: bytes = typst.compile(
        template.encode(), font_paths=fonts(), sys_inputs={"data": data}, timestamp=0, **options
    )
    return content


@cache
def fonts() -> Any:
    """Find the machine's fonts, and add DejaVu Sans, which comes with matplotlib."""
    import typst

    package = find_spec("matplotlib")
    assert package and package.origin
    folder = tempfile.mkdtemp(prefix="gofai-fonts-")  # Typst takes all the fonts in a folder.
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    bundled = Path(package.origin).parent / "mpl-data/fonts/ttf"
    for name in "DejaVuSans.ttf", "DejaVuSans-Bold.ttf":
        shutil.copyfile(bundled / name, Path(folder, name))
    return typst.Fonts(font_paths=[folder])


def new_plot(width: float = 8, height: float = 4.5) -> Figure:
    """Make a matplotlib figure, sized in inches, that needs no screen."""
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def plot_bytes(plot: Figure, path: FilePath) -> bytes:
    """Render a plot in the format that a file's name asks for."""
    buffer = io.BytesIO()
    plot.savefig(buffer, format=picture_format(path), dpi=150)
    return buffer.getvalue()
