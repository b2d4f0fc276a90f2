"""Adapters for PettingZoo and OpenSpiel, and the encoding that they share."""
