"""What the boxes are called. The names are marked, but not translated."""

from games.engine.dice.scoring import Box
from games.engine.words import gettext_noop

BOX_NAMES = {
    Box.ONES: gettext_noop("Ones"),
    Box.TWOS: gettext_noop("Twos"),
    Box.THREES: gettext_noop("Threes"),
    Box.FOURS: gettext_noop("Fours"),
    Box.FIVES: gettext_noop("Fives"),
    Box.SIXES: gettext_noop("Sixes"),
    Box.THREE_OF_A_KIND: gettext_noop("Three of a kind"),
    Box.FOUR_OF_A_KIND: gettext_noop("Four of a kind"),
    Box.FULL_HOUSE: gettext_noop("Full house"),
    Box.SMALL_STRAIGHT: gettext_noop("Small straight"),
    Box.LARGE_STRAIGHT: gettext_noop("Large straight"),
    Box.FIVE_OF_A_KIND: gettext_noop("Five of a kind"),
    Box.CHANCE: gettext_noop("Chance"),
}
