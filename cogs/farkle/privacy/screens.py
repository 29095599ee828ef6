"""The privacy notice, and the question before a deletion."""

from bot.chat.buttons import Button
from bot.chat.components import BLUE, GREY, RED, Style, button, card, row
from bot.chat.screen import Screen
from bot.words.language import Language
from bot.words.markup import lines, mention


class ExportData(Button, frozen=True):
    ID = "f1:0:0:export_me:"


class AskToDelete(Button, frozen=True):
    ID = "f1:0:0:delete_me:"


class Delete(Button, frozen=True):
    ID = "f1:0:0:forget_me:"


class KeepData(Button, frozen=True):
    ID = "f1:0:0:keep_me:"


def notice(owner: int | None, backups_kept: int, say: Language) -> Screen:
    backups = say.plural(
        "**Backups:** one is made daily, and {count} is kept. What you delete stays in it until it is replaced.",
        "**Backups:** one is made daily, and {count} are kept. What you delete stays in them until they are replaced.",
        backups_kept,
    )
    words = lines(
        say("## 🔒 Your data"),
        say(
            "**Stored:** your Discord id, display name and username, the server and channel of each game that you "
            "sat in, its throws and moves, and the results and ratings that come of them. "
            "I cannot read messages."
        ),
        say("**Seen by:** players in the same server, and whoever hosts this bot. Nothing is sold or shared."),
        say("**Kept:** until you delete it, or until a server has been without me, and without play, for 30 days."),
        say("**Yells:** your id and name are kept with a yell until ten minutes after that game."),
        say("**Training:** how often you have solved each of your puzzles, and when it comes back."),
        say("Races and dailies count as games. A chat outside a server is forgotten after 30 days without play."),
        backups if backups_kept else "",
        say("A copy made before an upgrade is removed after 30 days, once there is a newer backup.")
        if backups_kept
        else "",
        say("**A problem?** Tell {owner}, who runs this bot, or your server's admins.", owner=mention(owner))
        if owner
        else say("**A problem?** Tell whoever runs this bot, or your server's admins."),
    )
    choices = row(
        button(say("Export my data"), ExportData()), button(say("Delete my data"), AskToDelete(), Style.DANGER)
    )
    return Screen([card(BLUE, words, choices)])


def question(say: Language) -> Screen:
    words = lines(
        say("### Delete everything about you?"),
        say(
            "Your id and name are removed from every game in every server, with your wins, records and ratings. "
            "You forfeit any game under way, which can give a rival a win and rating. "
            "Other players keep their results. Messages already in Discord stay. "
            "**This cannot be undone.**"
        ),
    )
    choices = row(
        button(say("Yes, delete everything"), Delete(), Style.DANGER), button(say("Keep my data"), KeepData())
    )
    return Screen([card(RED, words, choices)])


def kept(say: Language) -> Screen:
    return Screen([card(GREY, say("Nothing was deleted."))])


def deleting(say: Language) -> Screen:
    return Screen([card(GREY, say("Your data is being deleted. That will finish even if you close this."))])


def deleted(say: Language) -> Screen:
    return Screen([card(GREY, say("Done. Your id and name are deleted. Playing again starts afresh."))])
