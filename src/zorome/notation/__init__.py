"""Dice commands in BCDice's notation.

`reading` turns a typed line into a `tree`, by way of the grammar. `rolling`, `text` and `odds` are steps over that.
"""
