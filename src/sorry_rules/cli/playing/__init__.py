"""The command `play`: the game loop, and the two ways in which it talks to the player."""
