"""What all figures share. A figure is SVG text, made in pure Python so that a browser can make it.

markup       colours, SVG elements, labels and their sizes, and `svg_of`
pieces       arranging drawings in columns, rows and trees
graphs       the layout of a graph, with room for every label
exporting    a figure or a plot as an SVG, PNG or PDF file
documents    headings, text, tables and figures as PDF or HTML
"""

from gofai.drawing.exporting import save_figure
from gofai.drawing.markup import svg_of

__all__ = ["save_figure", "svg_of"]
