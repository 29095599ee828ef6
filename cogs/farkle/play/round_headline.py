"""The lines that head the card of a round that is played all at once."""

from bot.game.state import Game
from bot.table.headlines import Headline, Kind
from bot.table.table import Cheer, Record, Table
from bot.words.dice import Emojis, picture
from bot.words.language import Language, mark
from bot.words.markup import lines, small
from cogs.farkle.play import faarkle, taunts, turns

MAX_SEATS_WITH_ROOM = 5
TITLES: dict[Kind, str] = {
    "went_out": mark("🏁 **Target reached!**"),
    "new_leader": mark("👑 **New leader!**"),
    "big_bank": mark("🎉 **What a haul!**"),
}
CHEER_TITLES: dict[Cheer | None, str] = {
    "comeback": mark("🚀 **What a comeback!**"),
    "six": mark("🤯 **Six alike!**"),
    "five": mark("🖐️ **Five alike!**"),
}


def words(table: Table, game: Game, headline: Headline, name: str, say: Language, emojis: Emojis) -> str:
    """Return a headline's lines. `name` is that of the player whom it is about."""
    name = f"**{name}**🤖" if game.seats[headline.turn.seat].computer else f"**{name}**"
    record = headline.record
    if not record:
        stake = game.seen_by(headline.turn.seat).at_stake
        title = say("🔥 **Hot dice!**")
        return lines(f"### {title}", say("{name} has **{points}** at stake", name=name, points=stake))
    if headline.kind == "bust":
        return _bust(table, record, name, say, emojis)
    if headline.kind == "left":
        return turns.departure(record, name, say)
    title = TITLES[headline.kind]
    if headline.kind != "went_out":
        title = CHEER_TITLES.get(record.cheer, title)
    return lines(f"### {say(title)}", say("💰 {name} banked **{points}**", name=name, points=record.turn.points))


def has_room(table: Table) -> bool:
    """Return whether a table has so few seats that a phone has room for a headline in full."""
    return len(table.players) <= MAX_SEATS_WITH_ROOM


def _bust(table: Table, record: Record, name: str, say: Language, emojis: Emojis) -> str:
    """Return a bust's lines. The word comes first as text, since a screen reader cannot read the emoji letters."""
    letters = faarkle.drawn_letters(record, emojis)
    loss = faarkle.short_loss(record, name, say)
    caption = small(f"FAARKLE! {loss}" if letters else loss)
    word = letters or faarkle.plain_word(record)
    dice = "".join([picture(face, emojis) for face in record.turn.dice])
    if not has_room(table):
        return lines(caption, f"### {word}\u2009{dice}")
    why = say("too many points") if record.too_many else say("none scores")
    is_in_record = record.page < table.page  # the round's own message then does the taunting
    taunt = None if is_in_record else taunts.taunt(record, name, table.id, say)
    return lines(caption, f"# {word}", f"{dice} {why}", taunt)
