"""What Liar's Dice, its bar rules and Dudo share: bids, odds, views and the reading of bids."""
