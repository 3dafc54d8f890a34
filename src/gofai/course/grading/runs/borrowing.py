"""Detecting that a submission calls one of gofai's solvers, heuristics or worked solutions.

There are many ways to reach a function: an import, importlib, an attribute of another module, a
method of an object. So the check is put inside each function itself. It looks only at the caller,
so a submission may still call a drawing function that solves a maze in order to draw it.
"""

import inspect
import mmap
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

PACKAGE = Path(__file__).parents[3]
# The forbidden modules, functions and methods, by package. A name covers everything inside it.
SOLVERS = {
    "": "catalog cli lab quiz learn optimize.methods optimize.walking",
    "course.": "student kits answers blocks_eval grading.rubrics",
    "search.": "algorithms family running verifying comparison auditing orders runs slips"
    " adversarial pruning gametree.search_tree",
    "logic.": "forward backward knowledge entailment propositional first_order answers shell"
    " problems",
    "wumpus.": "agent episode evaluation problems.fewest_turns",
    "wumpus.problems.RouteProblem.": "manhattan triple",
    "wumpus.problems.MissionProblem.": "manhattan tour turns triple",
    "blocks.": "heuristics deadlocks building feedback solving problem.forced_moves",
    "maze.": "solving analysis objectives landscape engines methods generator restarting"
    " comparing orders",
    "maze.problem.MazeProblem.": "lines strides steps_to_goal",
    "games.": "players solver values bounds matches",
}
NAMES = tuple(f"gofai.{start}{name}." for start, names in SOLVERS.items() for name in names.split())


@cache
def module_at(file: str) -> str:
    """Return the name of the module of gofai in this file, or "" for any other file."""
    if not Path(file).is_relative_to(PACKAGE):
        return ""
    return ".".join(Path(file).relative_to(PACKAGE.parent).with_suffix("").parts)


def name_of(code: CodeType) -> str:
    """Return a function's dotted name: its module in gofai, then its qualified name."""
    return f"{module_at(code.co_filename)}.{code.co_qualname}"


@cache
def is_solver(name: str) -> bool:
    """Tell whether a dotted name is in one of gofai's solvers, which students may not call."""
    return f"{name}.".startswith(NAMES)


def functions_in(value: Any) -> Iterator[FunctionType]:
    """Yield the function inside any wrappers, or the methods of a class or of an instance."""
    if isinstance(value, type):
        members = (member for kind in value.__mro__ for member in vars(kind).values())
        for member in members:
            if not isinstance(member, type):
                yield from functions_in(member)
    elif isinstance(value, partial | MethodType):
        yield from functions_in(value.func if isinstance(value, partial) else value.__func__)
    elif type(value).__module__ in ("builtins", "functools"):  # numba compiles what it wraps.
        function = inspect.unwrap(value)
        if isinstance(function, FunctionType):
            yield function


def guarded_call(*arguments: object, _checked: Any = None, **options: object) -> Any:
    """Check the caller, then call the real solver. This code replaces each solver's own."""
    return _checked()(*arguments, **options)


class SolverGuard:
    """Guards gofai's solvers, and calls `caught` with the name of any that the submission calls."""

    def __init__(self, is_own: Callable[[str], bool], caught: Callable[[str], object]) -> None:
        self.is_own, self.caught = cache(is_own), caught
        self.paused = mmap.mmap(-1, 1)  # One byte, which forked processes share with this one.
        self.originals: set[FunctionType] = set()

    def start(self) -> None:
        """Make gofai's solvers report calls from the submission, also in modules loaded later."""
        execute = SourceFileLoader.exec_module

        def execute_and_guard(loader: SourceFileLoader, module: ModuleType) -> None:
            execute(loader, module)
            self.guard_module(module)

        SourceFileLoader.exec_module = execute_and_guard  # type: ignore[assignment,method-assign]
        for name in [name for name in sys.modules if name.startswith("gofai.")]:
            self.guard_module(sys.modules[name])
        sys.addaudithook(self.audit)

    def guard_module(self, module: ModuleType) -> None:
        """Guard each solver function in a module, so that a submission's call of it is caught."""
        name = module_at(vars(module).get("__file__") or "")
        if name and (is_solver(name) or any(each.startswith(f"{name}.") for each in NAMES)):
            for value in list(vars(module).values()):
                for function in functions_in(value):
                    is_new = function not in self.originals and not function.__closure__
                    if is_new and is_solver(name_of(function.__code__)):
                        self.guard(function)

    def guard(self, function: FunctionType) -> None:
        """Change the function in place, so that every reference to it leads to the check."""
        original = FunctionType(function.__code__, function.__globals__)
        for attribute in "__defaults__", "__kwdefaults__", "__annotations__":
            setattr(original, attribute, getattr(function, attribute))
        self.originals.add(original)
        with warnings.catch_warnings(action="ignore"):  # Python 3.13 warns if it is a generator.
            function.__code__ = guarded_call.__code__
        function.__defaults__ = None
        function.__kwdefaults__ = {"_checked": partial(self.checked, original)}
        vars(function)["__wrapped__"] = original

    def checked(self, original: FunctionType) -> FunctionType:
        """Report the call if it comes from the submission, and return the real solver."""
        if not self.paused[0] and not self.is_called_by_gofai(sys._getframe(2)):
            self.caught(name_of(original.__code__))
        return original

    def is_called_by_gofai(self, caller: FrameType | None) -> bool:
        """Tell whether a call comes from gofai, looking past other libraries and other solvers."""
        while caller and not self.is_own((code := caller.f_code).co_filename):
            is_import = code.co_name == "<module>"
            if module_at(code.co_filename) and (is_import or not is_solver(name_of(code))):
                return True
            caller = caller.f_back
        return False

    def check_answer(self, value: object) -> None:
        """Catch a submission that offers a solver, or a subclass of one, under its own name."""
        for function in [*functions_in(value), *functions_in(type(value))]:
            if is_solver(name := name_of(function.__code__)):
                self.caught(name)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Catch a submission that runs a solver's file or the gofai command (an audit hook)."""
        if event == "exec" and isinstance(code := arguments[0], CodeType):
            is_import = "importlib" in sys._getframe(1).f_code.co_filename
            if is_solver(name := module_at(code.co_filename)) and not is_import:
                self.caught(name)
        elif event in ("subprocess.Popen", "os.system") and not self.paused[0]:
            command = arguments[event != "os.system"]
            text = " ".join(map(str, command)) if isinstance(command, list | tuple) else command
            words = (text.decode() if isinstance(text, bytes) else str(text)).split()
            if any(Path(word).stem == "gofai" for word in words[:3]):
                self.caught("the gofai command")
