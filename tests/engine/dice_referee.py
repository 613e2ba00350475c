"""Dice written out a second time, as plainly as can be, with nothing from the engine."""

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
LOWER = [
    "three_of_a_kind",
    "four_of_a_kind",
    "full_house",
    "small_straight",
    "large_straight",
    "five_of_a_kind",
    "chance",
]


def worth(box, dice, joker):
    if box in UPPER:
        return sum(die for die in dice if die == UPPER.index(box) + 1)
    counts = sorted(dice.count(face) for face in set(dice))
    run = "".join(str(face) for face in sorted(set(dice)))
    met, points = {
        "three_of_a_kind": (counts[-1] >= 3, sum(dice)),
        "four_of_a_kind": (counts[-1] >= 4, sum(dice)),
        "full_house": (counts == [2, 3], 25),
        "small_straight": ("1234" in run or "2345" in run or "3456" in run, 30),
        "large_straight": (run in ("12345", "23456"), 40),
        "five_of_a_kind": (counts == [5], 50),
        "chance": (True, sum(dice)),
    }[box]
    return points if met or joker else 0


class Referee:
    def __init__(self, seats, classic):
        self.classic = classic
        self.cards = [{} for _ in range(seats)]
        self.hundreds = [0] * seats
        self.seat = 0

    def is_joker(self, dice):
        return dice.count(dice[0]) == 5 and "five_of_a_kind" in self.cards[self.seat]

    def options(self, dice):
        card = self.cards[self.seat]
        boxes = [box for box in UPPER + LOWER if box not in card]
        if self.classic and self.is_joker(dice):
            if UPPER[dice[0] - 1] not in card:
                boxes = [UPPER[dice[0] - 1]]
            elif any(box not in card for box in LOWER):
                boxes = [box for box in LOWER if box not in card]
        return {box: worth(box, dice, self.is_joker(dice)) for box in boxes}

    def fill(self, box, dice):
        """Fill the box and pass the turn. Says where a joker went, so a test can see them all."""
        card, joker = self.cards[self.seat], self.is_joker(dice)
        if self.classic and joker and card["five_of_a_kind"] == 50:
            self.hundreds[self.seat] += 1
        card[box] = worth(box, dice, joker)
        self.seat = (self.seat + 1) % len(self.cards)
        if not joker:
            return "no joker"
        if box in LOWER:
            return "a lower box"
        return "its own box" if box == UPPER[dice[0] - 1] else "another upper box"

    def totals(self):
        totals = []
        for card, hundreds in zip(self.cards, self.hundreds, strict=True):
            upper = sum(card.get(box, 0) for box in UPPER)
            totals.append(sum(card.values()) + (35 if upper >= 63 else 0) + 100 * hundreds)
        return totals

    def winners(self):
        totals = self.totals()
        return [seat for seat, total in enumerate(totals) if total == max(totals)]
