"""The command line. A module for each group of commands reads input, calls gofai and prints."""

from gofai.cli.root import main

__all__ = ["main"]
