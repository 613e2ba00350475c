from random import Random

from benchmarks import prices


def test_ten_minutes_a_day_buys_on_the_first_day_and_still_wants_on_the_ninetieth():
    rounds = prices.Rounds.play(100)
    for seed in range(20):
        bought = prices.bought_by_day(prices.Career(prices.CASUAL, rounds, Random(seed)), 90)
        assert 0 < bought[0] < bought[29] < bought[89] < len(prices.PRICES)
