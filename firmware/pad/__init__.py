"""A pad samples its controls and shows what it is sent. It knows no game."""
