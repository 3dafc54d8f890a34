"""Playouts that see one step ahead: they take a win, block the other's, and give none away.

These are *decisive* and *anti-decisive* moves. Trying each move would cost a step of the circuit.
Instead, critical path tracing makes one pass backwards through the gates, and finds all *critical*
inputs: those that would change the output if they alone changed. From `terminal` that leads to the
facts that would end the game, and through `next` to the moves that would change those. This is a
guess, which is tested before it is used in a game.

gates       the gates that are traced, and the room to work in
playouts    the kernels
"""
