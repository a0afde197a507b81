"""Keys, dials, panels, LEDs, the buzzer and pads, and their virtual twins. Knows no game."""
