"""The operations of the Games page."""

from fastapi import APIRouter

router = APIRouter(prefix="/games")
