"""Listing, checking and playing moves, by reading the tables."""
