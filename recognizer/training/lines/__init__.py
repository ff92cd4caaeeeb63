"""Train the network that reads a line of writing."""
