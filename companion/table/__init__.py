"""The running match, undo, and the journal that keeps both. The only writer of state."""
