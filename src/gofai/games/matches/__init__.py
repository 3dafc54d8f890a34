"""Matches between players, on this machine or over HTTP.

contestant  a player that follows a match by what it is told
protocol    the messages of the GGP protocol, as values and as text
service     a player that answers those messages; `session` is one match, inside the clock
server      that player on HTTP
background  threads that may be abandoned, and compiling that cannot make the server late
seats       how the host reaches a built-in player or a remote one
match       the host, which steps and undoes: clocks, chance, replacing late or illegal moves
record      a match written down, and replayed
tournament  every seating of some players; `ratings` turns the results into Elo
duel        two players, from paired openings, until a sequential test decides
"""

from gofai.games.matches.match import Match
from gofai.games.matches.record import Record
from gofai.games.matches.seats import Clocks

__all__ = ["Clocks", "Match", "Record"]
