"""Editing classes on the Teach page: undo, and the copy that the browser keeps."""
