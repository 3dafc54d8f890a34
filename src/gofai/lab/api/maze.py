"""The operations of the Mazes page."""

from fastapi import APIRouter

router = APIRouter(prefix="/maze")
