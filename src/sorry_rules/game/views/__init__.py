"""Showing a game to one player: the `view`, its JSON form, `next_steps` and `pawn_ids`."""
