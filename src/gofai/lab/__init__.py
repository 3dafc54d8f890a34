"""The lab: pages that draw what the library computes, and a local server for them.

work     what an operation is, and how it runs: with progress, warnings and a deadline
api/     the operations of each page, which call the library and return plain values
server   the operations and the pages over HTTP
browser  the operations in a page's own worker, on a site that `export/` has written
guard    who may ask, how much they may send, and what a page may do
assets   the files of the pages
static/  the pages: `shared/` has the look and the parts, and each page has a folder
"""
