"""The lab as a static site, on which Pyodide runs the operations in the user's browser.

site       what the site holds, and how it is put in its folder
fetching   the runtime and the wheels, by name and pinned version, and their licences
preparing  what runs once under Pyodide itself: answering the examples, and compiling
"""

from gofai.lab.export.site import export

__all__ = ["export"]
