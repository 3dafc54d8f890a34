"""The course's BlockWorld module, which lives in `gofai.course.blockworld`."""

from gofai.course.blockworld import BlockWorld, main

__all__ = ["BlockWorld"]

if __name__ == "__main__":
    main()
