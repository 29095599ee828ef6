"""Exports and score sheets."""

from io import BytesIO

from pypdf import PdfReader

from bot.cli import main
from bot.game import audit, dice
from tests.support.club import attached, board, said, text, whispered


async def test_an_export_verifies_against_the_hash_that_the_start_showed(club):
    club.thrower = dice.throw
    await club.restart()
    await club.slash(club.alice, "start", rules="quick")
    table = await club.table()
    await club.press(club.bob, "Join")
    await club.press(club.alice, "Start")
    game_on = text(club.history[0])
    assert table.dice.secret not in club.transcript
    assert "no finished game" in whispered(await club.slash(club.alice, "sheet", game=str(table.id)))
    await club.play_out()
    history = (await club.slash(club.bob, "history")).response
    export = audit.read(await attached(club, await club.choose(club.bob, "export", str(table.id), history)))
    assert audit.verify(export).over
    assert f"`{export.hash[:16]}`" in game_on
    proof = whispered(await club.press(club.cleo, "Dice key", (await club.press(club.cleo, "Review")).response))
    assert all(f"`{figure}`" in proof for figure in (export.hash, export.secret, export.salt))


async def test_score_sheets_blank_and_filled(club):
    await club.win(club.alice, club.bob)
    for options, named in (({}, False), ({"game": "Last", "paper": "letter"}, True)):
        pdf = await attached(club, await club.slash(club.alice, "sheet", **options))
        assert ("Alice" in PdfReader(BytesIO(pdf)).pages[0].extract_text()) == named


async def test_a_sheet_has_its_date_and_usernames_from_the_bot_and_from_an_export(club, tmp_path):
    club.thrower = dice.throw
    await club.restart()
    sakura = club.member("sakura", nick="田中さくら")
    await club.start(sakura, club.bob, rules="quick", target=500)
    await club.play_out()
    (game,) = await sakura.autocomplete(club.channel, "farkle sheet", "game", "bob")
    history = (await club.slash(sakura, "history")).response
    export = tmp_path / "game.json"
    pdf = tmp_path / "game.pdf"
    export.write_bytes(await attached(club, await club.choose(sakura, "export", game["value"], history)))
    assert main(["sheet", "--game", str(export), "-o", str(pdf)]) == 0
    for data in (pdf.read_bytes(), await attached(club, await club.slash(sakura, "sheet", game="last"))):
        printed = " ".join(PdfReader(BytesIO(data)).pages[0].extract_text().split())
        assert "sakura" in printed
        assert " ".join(game["name"].split(" · ")[0].split()) in printed
        assert "\0" not in printed


async def test_a_kicked_players_game_is_listed_and_counts_for_nothing(club):
    await club.start(club.alice, club.bob, club.cleo, rules="quick")
    await club.turn(club.alice, "666666")
    await club.slash(club.mod, "kick", player=club.cleo)
    await club.turn(club.bob, "223466")
    listed = whispered(await club.slash(club.cleo, "history"))
    assert "removed, so not counted · 0 in 0 turns\n-# against Alice and Bob · Quick" in listed
    assert "No finished games" in said(await club.slash(club.cleo, "stats"))
    ratings = await board(club, board="rating")
    assert "1,105" in ratings
    assert "Cleo" not in ratings
    await club.admin("leaderboards", action="rebuild")
    assert await board(club, board="rating") == ratings


async def test_thousands_of_digits_are_no_game(club):
    assert "no finished game" in whispered(await club.slash(club.alice, "sheet", game="9" * 5000))


async def test_a_blank_sheet_says_whose_rules_it_has(club):
    await club.win(club.alice, club.bob)
    told = whispered(await club.slash(club.alice, "sheet"))
    assert "Rules: **Quick**\n-# These are the rules of the last game here." in told
