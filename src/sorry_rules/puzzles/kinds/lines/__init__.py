"""What the kinds `win` and `goal` share: the cards are known, and the solver forces an aim."""
