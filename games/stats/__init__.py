"""What ended matches add up to: ratings, leaderboards, tallies of faces and results."""
