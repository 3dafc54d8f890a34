"""The lab: a local server, and pages that draw what the library computes.

server   the application, and how it is served
guard    who may ask, how much they may send, and what a page may do
work     how every request runs: in a thread, with progress, until the page loses interest
assets   the files of the pages
api/     the operations of each page, which call the library and return plain values
static/  the pages: `shared/` has the look and the parts, and each page has a folder
"""
