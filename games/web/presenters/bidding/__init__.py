"""One table for every bidding game. It asks a `BiddingView` for each rule, and repeats none."""
