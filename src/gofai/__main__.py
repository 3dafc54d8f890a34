"""`python -m gofai` is the `gofai` command."""

from gofai.cli import main

if __name__ == "__main__":
    main()
