"""Ink in pictures: decode them, and tell the writing from the paper."""
