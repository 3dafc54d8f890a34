"""Work for the batch tests, in a module that worker processes can import."""

import os
import random
import time
from pathlib import Path

from gofai import InputError
from gofai.errors import warn


def draw(seed):
    return {"seed": seed, "pair": (random.Random(seed).random(), "é")}


def logged_draw(log, seed):
    with Path(log).open("a") as stream:
        stream.write(f"{os.getpid()}\n")
    time.sleep(0.02)
    return draw(seed)


def refuse_three(number):
    if number == 3:
        raise InputError("three", file="numbers", line=4)
    return {"number": number}


def die(_):
    os._exit(1)


def doubt(number):
    warn("doubtful", line=number)
    return {"number": number}


def dawdle(_):
    time.sleep(600)
