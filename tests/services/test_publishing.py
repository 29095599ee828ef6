"""Discord fails to take the commands or the emojis."""

from dataclasses import replace

from tests.support.club import whispered


def _syncs(club):
    return [request.path for request in club.env.http_requests if request.method == "PUT"]


async def test_a_failed_command_sync_is_tried_until_it_works_and_then_remembered(club):
    club.settings = replace(club.settings, guild_id=club.guild.id)
    club.env.inject_error("PUT", "/applications/*/commands", status=503, times=6)
    await club.restart()
    await club.env.advance_time(3600)
    assert [path for path in _syncs(club) if "guilds" in path] == [_syncs(club)[1]] * 7
    before = _syncs(club)
    await club.restart()
    assert _syncs(club) == before


async def test_emojis_that_could_not_be_listed_replace_their_stand_ins_without_a_restart(club):
    club.env.inject_error("GET", "/applications/*/emojis", status=503, times=1)
    await club.restart()
    assert "<:die_6:" not in whispered(await club.slash(club.alice, "score", dice="16"))
    await club.env.advance_time((10, 20, 40, 80)[0] + 1)
    assert "<:die_6:" in whispered(await club.slash(club.alice, "score", dice="16"))
