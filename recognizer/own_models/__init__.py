"""Bring your own model: a task's samples to fit it on, and a place for it in the vote."""
