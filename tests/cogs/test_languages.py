"""Who reads which language, and that every screen fits in each."""

from functools import partial
from gettext import NullTranslations
from io import BytesIO

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from bot.client import FarkleBot
from bot.game import PRESETS, codes
from bot.words import catalogues
from bot.words.catalogues import language
from bot.words.escaping import escape_markdown
from bot.words.language import Language
from tests.support import messages
from tests.support.club import attached, running, said, text, whispered
from tests.support.tour import Abroad, tour

DE, ES, FR = map(language, ("de", "es", "fr"))
POINTS = dict.fromkeys(("low_straight", "high_straight", "two_triplets", "full_house", "nothing", "least_bank"), 250)
WORDIEST = replace(PRESETS["zilch"], **POINTS, opening=2000, must_roll_hot=True, piggyback=True, pass_target=True)


@pytest.fixture
async def abroad(tmp_path, solved):
    async with running(tmp_path / "games.db", kind=Abroad) as club:
        yield club


def joins_in(club):
    label = club.button("join")["label"]
    return [code for code in catalogues.CODES if language(code)("Join") == label]


async def test_a_game_speaks_the_hosts_choice_else_the_servers_else_discords(abroad):
    club = abroad
    alice = abroad.alice
    club.locale = "es-419"
    club.guild_locale = "fr"
    await club.slash(alice, "start")
    assert joins_in(club) == ["fr"]
    await club.admin("settings", language="de")
    await club.press(club.bob, "join")
    assert joins_in(club) == ["fr"]
    await club.option(alice, "cancel")
    await club.slash(alice, "start")
    assert joins_in(club) == ["de"]
    assert not club.find(await club.options(club.bob), "language")
    await alice.submit_modal(await club.option(alice, "language"), {"language": ["en"]})
    assert joins_in(club) == ["en"]
    await club.option(alice, "cancel")
    await club.admin("settings", language="auto")
    await club.slash(alice, "start")
    assert joins_in(club) == ["fr"]


async def test_a_private_reply_is_in_its_readers_language_and_quotes_the_buttons_as_they_are(abroad):
    club = abroad
    club.locale = "es-ES"
    club.guild_locale = "de"
    await club.slash(club.alice, "start")
    told = (await club.slash(club.alice, "start")).response
    assert ES("This channel already has a game.") in text(told)
    assert club.find(told, "start")["label"] == ES("Start")
    await club.press(club.alice, "start")
    assert f"**{DE('Roll')}**" in whispered(await club.slash(club.alice, "rules"))


async def test_a_race_is_public_in_one_language_and_each_board_is_in_its_players(abroad):
    club = abroad
    club.locale = "fr"
    club.guild_locale = "de"
    await club.slash(club.alice, "race")
    card = club.history[-1]
    assert club.find(card, "play")["label"] == DE("Play")
    board = (await club.press(club.alice, "play", card)).response
    assert club.find(board, "roll")["label"].startswith(FR("Roll"))
    assert DE("Wins") in said(await club.slash(club.alice, "leaderboard"))


async def test_a_rematch_keeps_the_hosts_choice_and_else_follows_the_server(abroad):
    club = abroad
    alice = abroad.alice

    async def rematch():
        await club.press(alice, "start")
        await club.slash(alice, "end")
        await club.press(alice, "rematch")
        return joins_in(club)

    await club.slash(alice, "start")
    await club.admin("settings", language="de")
    assert await rematch() == ["de"]
    await alice.submit_modal(await club.option(alice, "language"), {"language": ["fr"]})
    assert [await rematch(), await rematch()] == [["fr"], ["fr"]]


async def test_a_threads_notice_follows_the_hosts_choice(abroad):
    club = abroad
    parent = abroad.channel
    await club.admin("settings", threads=True)
    await club.slash(club.alice, "start")
    club.channel = parent.threads[0]
    await club.alice.submit_modal(await club.option(club.alice, "language"), {"language": ["de"]})
    assert f"**{DE('Join')}**" in parent.last_message.content


async def test_a_night_that_nobody_asked_for_speaks_the_servers_language(abroad):
    club = abroad
    club.guild_locale = "es-419"
    await club.admin("night", weekday=4, time="20:00")
    await club.env.advance_time(7 * 86_400)
    assert ES("🌙 Farkle night") in club.transcript


async def test_the_lesson_and_a_managers_advice_name_the_buttons_that_their_reader_will_see(abroad):
    club = abroad
    club.locale = "de"
    club.guild_locale = "fr"
    assert f"**{FR('Options')}**" in whispered(await club.admin("save", name="Oma"))
    assert f"**{DE('Bank')}**" in whispered(await club.slash(club.alice, "rules"))
    await club.start(club.alice, club.bob)
    for told in (await club.slash(club.alice, "rules"), await club.press(club.alice, "rules")):
        assert DE("## 🎲 How to play Farkle") in whispered(told)
        assert all(f"**{FR(label)}**" in whispered(told) for label in ("Roll", "Bank"))


async def test_commands_keep_their_names_and_are_described_in_each_language(abroad):
    (listed,) = [each.json for each in abroad.env.http_requests if each.method == "PUT"]
    entries = list(listed)
    for entry in entries:
        entries += entry.get("options", ())
        assert not entry.get("name_localizations")
        assert all(len(words) <= 100 for words in entry.get("description_localizations", {}).values())
    start = next(entry for entry in entries if entry["name"] == "start")
    assert start["description_localizations"].keys() >= {"de", "es-ES", "es-419", "fr", "pt-BR"}


async def test_a_changed_translation_reaches_discord_at_the_next_start(abroad):
    def syncs():
        return sum(each.method == "PUT" for each in abroad.env.http_requests)

    await abroad.restart()
    assert syncs() == 1
    abroad.make = partial(FarkleBot, languages=lambda locale: language("es" if locale == "de" else locale))
    await abroad.restart()
    assert syncs() == 2


@pytest.mark.parametrize("code", catalogues.CODES[1:])
async def test_ten_long_names_fit(abroad, code):
    """The club checks every message against Discord's limits."""
    club = abroad
    crowd = [abroad.member(f"{'_*' * 15}W{number}") for number in range(10)]
    club.locale = club.guild_locale = "es-419" if code == "es" else code
    await club.slash(crowd[0], "rules", rules=codes.encode(WORDIEST))
    await club.start(*crowd, rules="quick")
    await club.slash(crowd[1], "end")
    await club.turn(crowd[0], "666666")
    await club.play_out()
    assert text(club.board).count("W") >= 10
    for action in ("review", "rematch"):
        await club.press(crowd[0], action)
    for board in ("wins", "rating"):
        await club.slash(crowd[0], "leaderboard", board=board)


class Longest(NullTranslations):
    """Each message in whichever language needs the most room for it."""

    catalogues = tuple(language(code)._catalogue for code in catalogues.CODES)

    def gettext(self, message):
        return max((each.gettext(message) for each in self.catalogues), key=messages.units)

    def ngettext(self, one, many, count):
        return max((each.ngettext(one, many, count) for each in self.catalogues), key=messages.units)

    def __reduce__(self):
        return NullTranslations, ()  # pictures have no limit of length, and the worker cannot import a test


async def test_every_screen_fits_in_the_longest_words_of_any_language(tmp_path, solved):
    say = Language("fr", Longest())
    async with running(tmp_path / "games.db", partial(FarkleBot, languages=lambda locale: say), Abroad) as club:
        assert len(await tour(club)) > 1000


async def sheet_words(club, **options):
    pdf = await attached(club, await club.slash(club.alice, "sheet", **options))
    return PdfReader(BytesIO(pdf)).pages[0].extract_text()


async def test_a_sheet_is_in_the_language_asked_for_else_the_servers_chosen_one_else_the_readers(abroad):
    abroad.locale = "fr"
    assert FR("Each 1") in await sheet_words(abroad)
    await abroad.admin("settings", language="de")
    assert DE("Each 1") in await sheet_words(abroad)
    assert ES("Each 1") in await sheet_words(abroad, language="es")


async def test_presets_and_computers_have_their_shown_names(abroad):
    abroad.locale = "de"
    abroad.guild_locale = "de"
    await abroad.slash(abroad.alice, "start", rules=DE("Ten rounds").upper(), computers=1)
    await abroad.choose(abroad.alice, "swap", "gambler:Sigma")
    lobby = text(abroad.board)
    assert DE("Ten rounds") in lobby
    assert escape_markdown(DE("Lucky Lou")) in lobby
    assert "ten-rounds" not in lobby
    assert "Lucky Lou" not in lobby
