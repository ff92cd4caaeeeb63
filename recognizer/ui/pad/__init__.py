"""The drawing pad, and the panels that follow it live."""
