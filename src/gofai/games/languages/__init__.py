"""The languages that games are written in.

kif         the prefix syntax of GDL
infix       the infix syntax of GDL
conversion  writing either syntax
"""
