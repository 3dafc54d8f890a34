"""The languages that games are written in.

kif         the prefix syntax of GDL
infix       the infix syntax of GDL
epilog/     the dialect of Stanford's Gamemaster
reading     detecting the language of a text, and reading it
conversion  translating between them
"""
