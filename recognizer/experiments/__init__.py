"""The classic experiments, a module each: its settings, its run and its findings.

`catalog` lists them, and `records` runs and stores them. They import scikit-learn and torch only
when they run, so that the page can show their records without either.
"""
