"""Part 1 of the course's Wumpus World, under the name by which students import it."""

import json
import os
import random

from gofai.course.worldfile import get_world, store_world
from gofai.course.wumpus_world import (
    build_simple_world,
    got_breeze,
    got_gold,
    got_smell,
    initialize_world,
    look_ahead,
    take_action,
    update_location,
    where_is_the_Wumpus,
    wumpus_in_sight,
)

# The course spells these its own way.
intialize_world = initialize_world
lookahead = look_ahead

# Agents use `import *`, and some count on it to bring json, os and random along.
__all__ = [
    "build_simple_world",
    "get_world",
    "got_breeze",
    "got_gold",
    "got_smell",
    "initialize_world",
    "intialize_world",
    "json",
    "look_ahead",
    "lookahead",
    "os",
    "random",
    "store_world",
    "take_action",
    "update_location",
    "where_is_the_Wumpus",
    "wumpus_in_sight",
]
