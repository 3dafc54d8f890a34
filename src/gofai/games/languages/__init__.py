"""The languages that games are written in.

kif         the prefix syntax of GDL
infix       the infix syntax of GDL
epilog/     the dialect of Stanford's Gamemaster
reading     telling which of them a text is in
conversion  writing one as another
"""
