"""The rules core: a state, an action and dice in; a new state and an explanation out."""
