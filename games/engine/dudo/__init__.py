"""Dudo: Liar's Dice played to the last die."""
