"""The child process: run the trial that the JSON request on standard input names."""

import json
import sys

from gofai.course.grading.runs.child import Child

Child(json.load(sys.stdin)).run()
