"""Wires the parts together, and runs the one loop that owns the state."""
