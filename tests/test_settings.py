from pathlib import Path

import pytest

from bot.settings import VARIABLES, Settings, SettingsError, load, misspellings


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


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("FAARKLE_DATABASE", "FARKLE_DATABASE"),
        ("FARKLE_DATABSE", "FARKLE_DATABASE"),
        ("farkle_database", "FARKLE_DATABASE"),
        ("FAARKLE_DB", "FARKLE_DATABASE"),
        ("DISCORD_BOT_TOKEN", "DISCORD_TOKEN"),
        ("FARKLE_GUILD_ID", "DISCORD_GUILD_ID"),
        ("DISCORD_SHARD_ID", "DISCORD_SHARD_IDS"),
    ],
)
def test_a_name_that_is_nearly_a_setting_is_told_the_right_one(tmp_path, typed, meant):
    warning = f"{typed} is not a setting, so it is ignored: did you mean {meant}?"
    assert misspellings({typed: "secret"}, tmp_path / ".env") == [warning]


def test_other_programs_variables_and_the_real_settings_get_no_warning(tmp_path):
    names = ["TOKEN", "DATABASE_URL", "PATH", "FAARKLE_PORT", "FAARKLE_SERVICE_HOST", "DISCORD_CLIENT_ID", *VARIABLES]
    assert not misspellings(dict.fromkeys(names, "1"), tmp_path / ".env")


def test_in_the_file_a_name_without_its_prefix_is_told_the_right_one(tmp_path):
    (tmp_path / ".env").write_text("TOKEN=a.b.c")
    (warning,) = misspellings({}, tmp_path / ".env")
    assert warning.endswith("did you mean DISCORD_TOKEN?")
