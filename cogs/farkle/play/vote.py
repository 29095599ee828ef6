"""The vote to end a game or take a break. It is part of the board, so it is always current."""

from bot.chat.components import Part, Style, button, row
from bot.table.table import Playing, Table
from bot.words import players
from bot.words.language import Language
from bot.words.markup import lines
from cogs.farkle.play import buttons


def parts(table: Table, playing: Playing, say: Language) -> list[Part | str]:
    """Return the board's text and buttons for an open or lapsed vote, or an empty list."""
    if playing.lapsed and playing.motion == "end":
        return [say("-# The vote to end this game has lapsed.")]
    if playing.lapsed:
        return [say("-# The request for a break has lapsed.")]
    if not playing.agreed:
        return []
    waiting = say.listing(players.name(table, seat, say) for seat in playing.game.present if seat not in playing.agreed)
    if playing.motion == "end":
        question = say("✋ **End this game?** Waiting for: {players}", players=waiting)
        terms = say(
            "-# It ends with no winner if everyone presses **{Agree}** this round. Banking takes your agreement back."
        )
        agree = button(say("Agree"), buttons.Agree(table.id), Style.DANGER)
    else:
        question = say("☕ **Take a break?** Waiting for: {players}", players=waiting)
        terms = say(
            "-# If all press **{Agree}**, the game waits for 30 days. One that is never resumed counts for nobody."
        )
        agree = button(say("Agree"), buttons.AgreeToBreak(table.id), Style.SUCCESS)
    return [lines(question, terms), row(agree, button(say("Withdraw"), buttons.Withdraw(table.id)))]
