"""Everything that needs torch, and the recipes and feeds that describe its work."""
