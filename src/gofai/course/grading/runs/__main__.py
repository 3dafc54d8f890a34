"""Run the trial that the order on standard input names."""

import json
import sys
from pkgutil import resolve_name

from gofai.course.grading.runs.child import Child

order = json.load(sys.stdin)
Child(order).run(resolve_name(f"gofai.course.grading.trials.{order['trial']}"))
