"""Liar's Dice for two, which is zero-sum, so that a strategy can be solved for and measured."""
