"""The operations of the Wumpus page."""

from fastapi import APIRouter

router = APIRouter(prefix="/wumpus")
