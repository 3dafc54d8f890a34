"""The library's figures and documents, for a page to show or to save."""

from base64 import b64encode
from typing import Literal
from xml.etree.ElementTree import Element, fromstring

from gofai.drawing import markup
from gofai.drawing.exporting import converted
from gofai.lab.work import Query

SVG = "{http://www.w3.org/2000/svg}"
THEMED = {  # A figure's colours, and the CSS variables that replace them.
    markup.INK: "ink",
    markup.SOFT: "muted",
    markup.GREY: "grey",
    markup.PAPER: "surface",
    markup.BLUE: "blue",
    markup.PALE_BLUE: "blue-soft",
    markup.PALE_YELLOW: "orange-soft",
    markup.PALE_GREY: "line",
    markup.PALE_GREEN: "green-soft",
    markup.GOLD: "orange-soft",
    markup.FAINT_BLUE: "blue-soft",
}


def as_lists(text: str) -> list[object]:
    """Turn SVG or HTML into nested lists, since a page never reads text as markup.

    >>> as_lists('<p>a &lt; b</p>')
    ['p', False, {}, 'a < b']
    """

    def listed(element: Element) -> list[object]:
        attributes = {name: value for name, value in element.items() if name != "style"}
        for paint in "fill", "stroke":
            if colour := THEMED.get(attributes.get(paint, "")):
                attributes[paint] = f"var(--{colour})"
        inside = [*filter(None, [element.text]), *map(listed, element)]
        return [element.tag.removeprefix(SVG), element.tag.startswith(SVG), attributes, *inside]

    return listed(fromstring(text))


class Download(Query):
    """A request for a figure as a file."""

    format: Literal["svg", "png", "pdf"] = "svg"

    def file(self, figure: str) -> str:
        """Convert an SVG figure to the requested format, and encode it in Base64."""
        return b64encode(converted(figure, self.format)).decode()
