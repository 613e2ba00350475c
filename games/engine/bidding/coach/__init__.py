"""Grades the decisions of Liar's Dice and Dudo, from one seat's own dice and the round's bids.

`advice.advise` is the hint, `advice.grade` judges a move, `review.review` judges a match,
`tells.tells` says what the bids suggest about each hand, `positions` stores a view for a puzzle,
and `style.tally` counts bluffs and challenges. Values are in stakes, or in Dudo in dice.
"""
