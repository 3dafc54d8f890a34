"""The server's checks of a request's origin and size, and its content security policy.

Any web site can make a browser send requests to this computer. Such a request names the site in
its Origin header or, if the site has pointed its own name at this computer, in its Host header.
"""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gofai.lab import PAGE_POLICY

MAX_BODY = 2 * 2**20
LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?", re.IGNORECASE)

POLICY = [
    *PAGE_POLICY,
    "script-src 'self'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # The browser itself refuses to read text as markup.
]
HEADERS = {
    "Content-Security-Policy": "; ".join(POLICY),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def refusal(status: int, cause: str) -> JSONResponse:
    """Make the response for a refused request, in the form that a page shows."""
    return JSONResponse({"error": {"cause": cause}}, status)


def check_request(method: str, headers: Headers) -> JSONResponse | None:
    """Return the response that refuses a request, or None if it is allowed."""
    host = headers.get("host", "")
    if not LOOPBACK.fullmatch(host):
        return refusal(403, "the lab answers only at localhost")
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return refusal(403, "the lab answers only its own pages")
    if method != "POST":
        return None
    if not headers.get("content-type", "").startswith("application/json"):
        return refusal(415, "a request must be JSON")
    if "transfer-encoding" in headers or not headers.get("content-length", "").isdecimal():
        return refusal(411, "a request must state its length")
    if int(headers["content-length"]) > MAX_BODY:
        return refusal(413, f"the request is larger than the limit of {MAX_BODY // 2**20} MB")
    return None


class Guard:
    """Middleware that refuses bad requests, and adds the security headers to every response."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refused = scope["type"] == "http" and check_request(scope["method"], Headers(scope=scope))
        await (refused or self.app)(scope, receive, send_with_policy)
