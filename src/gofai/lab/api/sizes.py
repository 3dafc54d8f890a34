"""A page draws less than the library can solve, and says which command takes the rest."""

from gofai.errors import InputError


def check_size(count: int, limit: int, things: str, command: str) -> None:
    if count > limit:
        cause = f"the lab draws at most {limit:,} {things}, and this has {count:,}"
        raise InputError(f"{cause}: use `gofai {command}` for it")
