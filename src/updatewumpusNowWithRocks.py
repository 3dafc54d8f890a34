"""Part 2 of the course's Wumpus World: five rocks to toss, and caves of one's own."""

import json
import os
import random

from gofai.course.worldfile import get_world, store_world
from gofai.course.wumpus_world import (
    build_world,
    got_breeze,
    got_gold,
    got_smell,
    initialize_my_world,
    initialize_world_with_rocks,
    look_ahead,
    take_action,
    update_location,
    where_is_the_Wumpus,
    wumpus_in_sight,
)

# The course spells these its own way.
intialize_world = initialize_world = initialize_world_with_rocks
intialize_my_world = initialize_my_world
lookahead = look_ahead

# Agents use `import *`, and some count on it to bring json, os and random along.
__all__ = [
    "build_world",
    "get_world",
    "got_breeze",
    "got_gold",
    "got_smell",
    "initialize_my_world",
    "initialize_world",
    "intialize_my_world",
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
