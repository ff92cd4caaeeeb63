"""The classic experiments.

`catalog` describes them, and the module named after each one returns its measurements as plain
numbers. `records` runs and stores them, and `findings` sets them beside the published figures.
"""
