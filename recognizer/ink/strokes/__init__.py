"""Ink as pen strokes: their forms, their geometry and their rasters."""
