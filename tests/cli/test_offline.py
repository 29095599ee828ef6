"""The commands that need no Discord."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from pypdf import PdfReader

from bot.cli import main
from bot.game import PRESETS, audit, codes
from bot.table import ending, lobby
from bot.words.catalogues import language
from tests.support.tables import ANN, waiting

FORMATS = Path(__file__).parents[1] / "store/formats"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([*map(str, arguments)])
        (out, error) = capsys.readouterr()
        assert status == 0 or (not out and len(error.splitlines()) == 1)
        return error if status else out

    return run


def test_score_reads_any_form_of_a_throw_and_a_code(run):
    told = run("score", *"124555")
    assert "5 5 5: three 5s = 500, 3 dice left" in told
    assert {run("score", form) for form in ("124555", "1-2-4-5-5-5", "1,2,4,5,5,5")} == {told}
    assert "Best: 600" in run("score", "--rules", codes.encode(PRESETS["tavern"]).lower(), "333344")


def test_advice_in_words(run):
    assert (
        "keep 1, then roll" in run("advise", "--rules", "quick", "--scores", "1,000", "500", *"122346").splitlines()[1]
    )
    assert "points expected" in run("advise", "--scores", "0", "--turn", "300", "155")
    assert "FAARKLE" in run("advise", "234")
    assert "wins: 55.01% (exact)" in run("odds", "--rules", "QUICK")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("score 789", "Dice must be"),
        ("score --rules poker 1", "unknown"),
        ("odds --target 10025", "Target must be"),
        ("advise --scores 10 0 --turn 0 1", "Each score must be"),
        ("advise --scores 10000 0 --turn 0 1", "game is over"),
        ("advise", "Dice must be"),
        ("verify missing.json", "missing.json cannot be used"),
        ("sheet --language it", "must be one of en, de"),
        ("advise --rules cinq-mille --scores 4900 0 --turn 100 1 2", "the finish is exact"),
        ("sheet -o no/folder.pdf", "cannot be used"),
        ("backup copy.db", "There is no database"),
        ("copy missing.db new.db", "There is no database"),
    ],
)
def test_a_mistake_is_one_sentence(run, tmp_path, arguments, told):
    assert told in run(*arguments.split())
    assert not list(tmp_path.iterdir())


def test_a_released_export_verifies_and_fills_a_sheet(run):
    assert "Verified" in run("verify", FORMATS / "1.json")
    run("sheet")
    run("sheet", "--game", FORMATS / "1.json", "--paper", "Letter", "-o", "filled.pdf")
    assert ["Alice" in PdfReader(name).pages[0].extract_text() for name in ("faarkle-sheet.pdf", "filled.pdf")] == [
        False,
        True,
    ]


def test_copy_says_how_much_it_verified(run, tmp_path):
    (tmp_path / "old.db").write_bytes((FORMATS / "1.sqlite").read_bytes())
    assert "verified" in run("copy", "old.db", "new.db")
    assert "not empty" in run("copy", "old.db", "new.db")


def test_verify_prints_what_a_forger_could_change_as_plain_text(run, tmp_path):
    export = json.loads((FORMATS / "1.json").read_text("utf-8"))
    winner = export["scores"].index(max(export["scores"]))
    export["players"][winner] = "\x1b[2JEve\n*"
    (tmp_path / "forged.json").write_text(json.dumps(export))
    told = run("verify", "forged.json")
    assert f"1. [2JEve*: {max(export['scores']):,}" in told
    for part in ("Winner: [2JEve*", "Rules: ", "(F2-", f"Salt: {export['salt']}", export["hash"], "cannot prove"):
        assert part in told


def test_scores_may_be_in_thousands(run):
    assert "bank: finishes the game" in run("advise", "--target", "3k", "--scores", "2.9k", "666234")


def test_a_run_that_is_no_straight_is_five_dice_and_says_so(run):
    told = run("score", "2-6")
    assert "I read that as 5 dice: 2 3 4 5 6." in told
    assert "Best: 50" in told


def test_a_straight_needs_no_word_on_how_it_was_read(run):
    assert "I read that" not in run("score", "--rules", "five", "2-6")


def write_export(path, table, *, all_at_once=False):
    """Start this table's game, end it at once, and write its export."""
    table, log = lobby.start(table, ANN, "salt", 0, all_at_once=all_at_once)
    log = [*log, *ending.close(table, "ended").events]
    secret = table.dice.secret
    hashed = hashlib.sha256(bytes.fromhex(secret)).hexdigest()
    export = audit.Export(
        format="faarkle-1", hash=hashed, secret=secret, salt="salt", players=["A", "B"], scores=[0, 0], events=log
    )
    path.write_bytes(msgspec.json.encode(export))


def test_verify_names_no_preset_for_rules_that_equal_none(run, tmp_path):
    table = waiting(three_ones=1000)
    write_export(tmp_path / "game.json", table)
    assert f"Rules: house rules ({codes.encode(table.rules)})" in run("verify", "game.json")


@pytest.mark.parametrize(
    ("all_at_once", "how_it_ends", "mentioned"),
    [(True, "last_turn", True), (False, "last_turn", False), (True, "rounds", False)],
)
def test_verify_says_that_the_runner_up_goes_last_only_where_they_do(
    run, tmp_path, all_at_once, how_it_ends, mentioned
):
    write_export(tmp_path / "game.json", waiting(ending=how_it_ends), all_at_once=all_at_once)
    told = run("verify", "game.json")
    assert ("played all at once" in told) == all_at_once
    assert ("the runner-up goes last" in told) == mentioned


@pytest.mark.parametrize("code", ["pt-BR", "pt_br", " PT "])
def test_a_sheet_is_written_in_the_language_asked_for(run, code):
    run("sheet", "--language", code)
    assert language("pt-BR")("Each 1") in PdfReader("faarkle-sheet.pdf").pages[0].extract_text()


@pytest.mark.slow
@pytest.mark.parametrize("command", [["odds"], ["score", "1"], ["--help"]])
def test_a_reader_that_has_gone_is_met_with_silence(run, command):
    run("odds")  # with the solution cached, no progress bar is due
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([sys.executable, "-m", "bot", *command], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert ended.stderr == b""
