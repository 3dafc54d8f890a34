"""The command line: one module a command group, each of which reads, calls and prints."""

from gofai.cli.root import main

__all__ = ["main"]
