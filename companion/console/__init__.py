"""Turns presses into actions and state into images. It does no I/O and reads no clock."""
