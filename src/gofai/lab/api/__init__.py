"""The operations of each page. They call the library and return plain values for drawing.

Each imports its world inside its functions, so that the lab starts before any of them is loaded.
"""
