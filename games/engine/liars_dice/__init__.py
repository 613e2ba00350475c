"""Liar's Dice: five hidden dice each, bids, one challenge."""
