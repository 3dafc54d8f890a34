"""The files of the pages. They are listed once, so a request can only pick from the list."""

from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

STATIC = Path(__file__).parent / "static"
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def asset_router() -> APIRouter:
    router = APIRouter()
    files = {
        file.relative_to(STATIC).as_posix().removesuffix("index.html"): file
        for file in STATIC.rglob("*")
        if file.suffix in MEDIA_TYPES
    }

    @router.api_route("/{address:path}", methods=["GET", "HEAD"])
    async def asset(address: str) -> Response:
        if file := files.get(address):
            return Response(file.read_bytes(), media_type=MEDIA_TYPES[file.suffix])
        if f"{address}/" in files:
            return RedirectResponse(f"/{address}/")
        return Response("The lab has no such page.", 404, media_type="text/plain")

    return router
