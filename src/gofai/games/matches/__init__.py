"""Matches between players, on this machine or over HTTP.

contestant  a player, with the state that it works out from the moves or percepts
protocol    the messages of the GGP protocol, as values and as text
service     a player that answers those messages; `session` is its side of one match
server      the HTTP server for that player
background  background threads, and compiling kernels in another process
seats       how the host reaches a built-in player or a remote one
match       the host, which steps and undoes: clocks, chance, replacing late or illegal moves
record      saving and replaying a match
tournament  every seating of some players; `ratings` turns the results into Elo
duel        two players, from paired openings, until a sequential test decides
"""

from gofai.games.matches.match import Match
from gofai.games.matches.record import Record
from gofai.games.matches.seats import Clocks

__all__ = ["Clocks", "Match", "Record"]
