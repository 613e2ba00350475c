"""Liar's Dice for three and four, where the expert learns by playing against itself."""
