"""The operations of the BlockWorld page."""

from fastapi import APIRouter

router = APIRouter(prefix="/blocks")
