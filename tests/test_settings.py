from pathlib import Path

import pytest

from bot.settings import VARIABLES, Settings, SettingsError, load


def read(tmp_path, data, **environment):
    (tmp_path / ".env").write_bytes(data)
    return load(environment, tmp_path / ".env")


@pytest.mark.parametrize(
    "data",
    [
        b"DISCORD_TOKEN=a.b.c",
        b"\xef\xbb\xbfDISCORD_TOKEN=a.b.c\r\n",
        b"# note\n\n export discord_token = 'a.b.c' # mine\n",
        b'DISCORD_TOKEN="Bot a.b.c"\nFARKLE_PACE=\n',
        "DISCORD_TOKEN=“a.b.c”".encode(),
    ],
)
def test_what_people_save_reads_as_the_clean_form(tmp_path, data):
    assert read(tmp_path, data) == Settings("a.b.c")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("DISCORD_TOKEN=a".encode("utf-16"), "UTF-16"),
        ("DISCORD_TOKEN=a".encode("utf-16-le"), "UTF-16"),
        (b"# caf\xe9\nDISCORD_TOKEN=a", "not UTF-8"),
        (b"# note\n\nmy.secret.token\n", "Line 3"),
        (b'FARKLE_DATABASE="C:\\new\\games.db"', "without double quotes"),
        (b"FARKLE_PACE=nan", "FARKLE_PACE"),
        (b"FARKLE_BACKUP_DAYS=7 days", "FARKLE_BACKUP_DAYS must be a whole number"),
        (b"FARKLE_BACKUP_DAYS=-1", "FARKLE_BACKUP_DAYS"),
        (b"DISCORD_SHARD_COUNT=2\nDISCORD_SHARD_IDS=1,2", "below that count"),
    ],
)
def test_what_cannot_be_read_names_the_cause(tmp_path, data, cause):
    with pytest.raises(SettingsError, match=cause) as refusal:
        read(tmp_path, data)
    assert "secret" not in str(refusal.value)


def test_the_environment_wins_and_secrets_stay_out_of_repr(tmp_path):
    settings = read(tmp_path, b"DISCORD_TOKEN=file\nFARKLE_PACE=2", DISCORD_TOKEN='"hunter2"')
    assert settings.token == "hunter2"
    assert settings.pace == 2
    assert "hunter2" not in repr(settings)


def test_the_example_lists_every_setting_and_changes_none():
    example = Path(__file__).parents[1] / ".env.example"
    assert all(f"{name}=" in example.read_text() for name in VARIABLES)
    assert load({}, example) == Settings("")
