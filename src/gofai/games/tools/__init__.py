"""Tools for a game's author.

check            errors in a game, found in its rules and by random play
diff             a line of play on which two descriptions differ
static_analysis  facts that can never be true, and variables that are used once
board            recognising and drawing a grid in a state
"""
