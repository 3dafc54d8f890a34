"""The lab: pages that draw what the library computes, and a local server for them.

work      what an operation is, and how it runs: with progress, warnings and a deadline
api/      the operations of each page, which call the library and return plain values
server    the operations and the pages over HTTP
guard     the server's checks of a request, and its content security policy
export/   the lab as a static site
browser   the entry point of the exported site's web workers
own_code  the Python code that a student writes on that site
static/   the pages, each in a folder, with their common styles and components in `shared/`
"""

PAGE_POLICY = [  # The content security policy that served and exported pages share.
    "default-src 'none'",
    "style-src 'self'",
    "connect-src 'self'",
    "img-src 'self' blob:",
    "base-uri 'none'",
    "form-action 'none'",
]
