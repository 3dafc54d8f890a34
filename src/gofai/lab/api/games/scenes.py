"""Rules and positions as the page draws them."""

from collections.abc import Iterable, Sequence

from gofai.games import Game
from gofai.games.players import Decision
from gofai.games.tools.board import LEGEND, Board
from gofai.games.walk import Position
from gofai.logic.terms import Term

MAX_LISTED = 600


def texts(terms: Iterable[Term]) -> list[str]:
    return list(map(str, terms))


def step_text(moves: Sequence[Term]) -> str:
    """Write the moves of one step in KIF, in role order."""
    return " ".join(texts(moves))


def rules_scene(game: Game) -> dict[str, object]:
    """Describe a game for the page: the text of its rules, its roles and its board."""
    description, board = game.description, Board.of(game)
    return {
        "text": description.text,
        "starts": sorted({rule.line for rule in description.rules if rule.line}),
        "roles": texts(game.roles),
        "chance": description.chance and str(description.chance),
        "epilog": bool(description.epilog),
        "hidden": description.hides_information,
        "board": board and {"rows": board.rows, "columns": board.columns, "glyphs": board.glyphs},
    }


def term_scene(game: Game, term: Term) -> dict[str, object]:
    """Return a term in KIF and in the game's own notation, where Epilog's idle move is blank."""
    return {"text": str(term), "label": "".join(game.description.spelled([term]))}


def fact_scene(game: Game, fact: Term) -> dict[str, object]:
    """Describe a fact for the page: its text, and the board's square that it is about."""
    square = board.square(fact) if (board := Board.of(game)) else None
    return term_scene(game, fact) | {"squares": [square] if square else []}


def move_scene(game: Game, move: Term) -> dict[str, object]:
    """Describe a move for the page: its text, and the squares or column that it names."""
    board = Board.of(game)
    squares, column = (board.squares(move), board.column(move)) if board else ([], None)
    return term_scene(game, move) | {"squares": squares, "column": column}


def position_scene(game: Game, position: Position) -> dict[str, object]:
    """Describe a position: its facts, board, goals and legal moves, and the moves made from it."""
    board, facts, moves = Board.of(game), game.facts(position.state), position.moves
    return {
        "facts": [fact_scene(game, fact) for fact in facts],
        "grid": board and board.grid(facts),
        "anomalies": [
            {"square": square, "mark": mark, "meaning": LEGEND[mark]}
            for square, mark in (board.odd_squares(facts) if board else {}).items()
        ],
        "terminal": position.terminal,
        "playable": position.playable,
        "goals": [texts(game.goal_values(position.state, role)) for role in game.roles],
        "legal": [[move_scene(game, move) for move in legal] for legal in position.legal],
        "moves": moves and texts(moves),
        "sees": moves and [texts(game.sees(position.state, moves, role)) for role in game.roles],
    }


def listing(title: Term, scenes: list[dict[str, object]]) -> dict[str, object]:
    """Make a titled list of facts or moves, cut at the limit, with its full count."""
    return {"title": str(title), "count": len(scenes), "terms": scenes[:MAX_LISTED]}


def decision_scene(role: Term, decision: Decision) -> dict[str, object]:
    """List a decision's moves: the chosen one first, and then the others from best to worst."""
    ranked = sorted(
        decision.values.items(), key=lambda pair: (pair[0] != decision.move, -pair[1].value)
    )
    return {
        "role": str(role),
        "move": str(decision.move),
        "effort": decision.effort,
        "depth": decision.depth,
        "values": [{"move": str(move), **vars(worth)} for move, worth in ranked],
    }
