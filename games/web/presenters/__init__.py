"""One presenter a game: it turns a `TableView` into the words and figures of its templates."""

from games.web.presenters import dice, dudo, liars_dice

PRESENTERS = {
    each.game.key: each for each in (dice.PRESENTER, liars_dice.PRESENTER, dudo.PRESENTER)
}
