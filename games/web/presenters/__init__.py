"""One presenter a game: it turns a scene into the words and figures that its template needs."""

from games.web.presenters import dice, liars_dice

PRESENTERS = {each.game.key: each for each in (dice.PRESENTER, liars_dice.PRESENTER)}
