"""The course's matcher, under the name by which students import it."""

from gofai.course.fopc import bind, element_match, instantiate, is_variable, match

__all__ = ["bind", "element_match", "instantiate", "is_variable", "match"]
