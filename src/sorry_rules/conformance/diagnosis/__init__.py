"""Working out from an engine's answers which rules it breaks."""
