"""`gofai demo`: each system on its built-in example."""

from importlib import import_module

import typer

TOUR = {
    "logic": "Logic: a knowledge base answers, and shows its proof",
    "wumpus": "Wumpus World: an agent that acts on what it can prove",
    "search": "Search: every algorithm on one visible cave",
    "game": "General game playing: rules in, fast playouts out",
    "maze": "Jumping mazes: designed by local search",
    "blocks": "BlockWorld: a plan that is proven shortest",
}

app = typer.Typer()


@app.callback(invoke_without_command=True)
def demo() -> None:
    """Run each command group's demo in turn, under a heading."""
    for group, title in TOUR.items():
        print(f"━━ {title} ".ljust(80, "━"), end="\n\n", flush=True)
        import_module(f"gofai.cli.{group}").demo()
        print(f"\nMore: gofai {group} --help\n")
    print("To watch all of this step by step in the browser: gofai lab")
