"""The operations of the Search page."""

from fastapi import APIRouter

router = APIRouter(prefix="/search")
