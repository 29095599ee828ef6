"""What people are called on the boards, and taking them off."""

from bot.store import hidden
from bot.store.database import statement
from tests.support.club import board, said, whispered


async def offered(club, command, typed=""):
    choices = await club.mod.autocomplete(club.channel, f"farkle-admin {command}", "player", typed)
    return {choice["name"]: choice["value"] for choice in choices}


async def test_namesakes_and_blank_names_give_their_usernames(club):
    one, two = (club.member(name, nick="Sam") for name in ("sam1", "sam2"))
    ghost = club.member("ghost", nick="\u3164")
    await club.win(one, ghost)
    await club.win(two, ghost)
    wins = await board(club)
    assert all(name in wins for name in (r"**Sam \(sam1\)**", r"**Sam \(sam2\)**", "**ghost**"))
    assert r"📊 Sam \(sam2\)" in said(await club.slash(club.bob, "stats", player=two))
    assert "📊 ghost" in said(await club.slash(ghost, "stats"))
    assert list(await offered(club, "hide", "sa")) == ["Sam (sam1)", "Sam (sam2)"]


async def test_a_new_nickname_reaches_the_boards_and_outlives_a_rebuild(club):
    await club.win(club.alice, club.bob)
    for nick in ("Ada", "Bea", "Cat"):
        club.guild.remove_member(club.alice)
        alice = club.guild.add_member(club.alice.user, nick=nick)
        if nick == "Cat":
            await club.start(alice, rules="tavern")
            await club.slash(alice, "end")
        else:
            await club.slash(alice, "stats" if nick == "Ada" else "leaderboard")
        assert f"🥇 **{nick}**" in await board(club, club.bob)
        await club.admin("leaderboards", action="rebuild")
        assert f"🥇 **{nick}**" in await board(club, club.bob, rules="quick")


async def test_a_manager_hides_someone_who_has_left_and_puts_them_back(club):
    await club.win(club.alice, club.bob)
    club.guild.remove_member(club.alice)
    assert "is off the" in whispered(await club.admin("hide", player=(await offered(club, "hide"))["Alice"]))
    await club.admin("leaderboards", action="rebuild")
    ratings = await board(club, club.bob, board="rating")
    assert "🥇 **Bob**" in ratings
    assert "Alice" not in ratings
    assert list(await offered(club, "hide")) == ["Bob"]
    assert "Choose from the list" in whispered(await club.admin("unhide", player="Bob"))
    await club.admin("unhide", player=(await offered(club, "unhide"))["Alice"])
    assert "🥇 **Alice**" in await board(club, club.bob)


async def test_deleting_ones_data_takes_the_username_and_the_hidden_id_too(club):
    await club.win(club.alice, club.bob)
    await club.admin("hide", player="alice")
    assert "a manager has taken you off" in await board(club)
    notice = (await club.slash(club.alice, "privacy")).response
    await club.press(club.alice, "Delete my data", notice)
    await club.press(club.alice, "Yes, delete", notice)
    assert club.alice.id not in await hidden.users(club.bot.database, club.guild.id)
    assert sorted(name for (name,) in await club.bot.database.fetch("SELECT username FROM results")) == ["", "Bob"]


async def test_ratings_that_read_the_same_share_a_place(club):
    await club.win(club.alice, club.bob)
    await club.bot.database.write(statement("UPDATE totals SET mu = 24.8 + wins * 0.001"))
    ratings = await board(club, club.bob, board="rating")
    assert ratings.count("🥇") == 2
    assert ratings.count("992") == 3
    assert "**#1**" in ratings


async def test_anyone_who_has_played_anything_is_offered_by_name(club):
    await club.slash(club.alice, "daily")
    await club.start(club.bob, computers=1)
    assert list(await offered(club, "hide")) == ["Alice", "Bob"]
    await club.admin("hide", player="Alice")
    assert list(await offered(club, "unhide")) == ["Alice"]
