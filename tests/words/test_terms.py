"""Each of the game's terms has one name in each language."""

import re
from importlib.resources import files

import pytest
from babel.messages.pofile import read_po

LANGUAGES = "de", "es", "fr", "pt_BR"
TERMS = {
    r"(?<!made )\bdail(y|ies)\b": ("Tagesspiel", "retos? diarios?", "défis? du jour", "desafios? diários?"),
    "morning post": ("Morgenpost", "resumen matinal", "message du matin", "post da manhã"),
    "Farkle night": ("Farkle-Abend", "noches? de Farkle", "soirées? Farkle", "noites? do Farkle"),
    "all at once": ("zugleich", "a la vez", "ensemble", "juntos"),
    "leaderboard": ("Bestenliste", "clasificaci", "classement", "ranking"),
    r"\braces?\b": ("Renn", "carrera", "course", "corrida"),
    "hot dice": (r"heiße\w* Würfel", "dados calientes", "main pleine", "dados quentes"),
    r"\bhints?\b": ("Tipp", "pista", "conseil", "dica"),
    "computer": ("Computer", "bot", "ordi", "robô"),
    "season": ("Saison", "temporada", "saison", "temporada"),
    "rematch": ("Revanche", "revancha", "revanche", "revanche"),
    "thread": ("Thread", "hilo", "fil", "tópico"),
    r"\brounds?\b": ("Runde", "ronda", "manche", "rodada"),
    r"\bkeeps? (bright|the most)": ("beh[aä]lt", "aparta", "garde", "separa"),
    "this turn's points": ("Punkte", "puntos", "points", "pontos"),
    "(·|needed to) beat": ("schlag", "supera", "bat", "pass"),
    "seated can": ("Tisch", "mesa", "table", "mesa"),
    "That was the last one": ("Aufgabe", "ejercicio", "exercice", "exercício"),
    "finish in sight": ("Endspurt", "recta final", "arrivée", "reta final"),  # not the target, which may be passed
    "puzzle": ("Aufgabe", "ejercicio", "exercice", "exercício"),
}
UNTRANSLATED = re.compile(r"`.*?`|\{.*?\}|/farkle[-a-z]* \w+")  # commands and holes


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_term_is_always_translated_by_the_same_name(language):
    with files("bot.words").joinpath("locale", f"{language}.po").open("rb") as file:
        pairs = [
            (each.id[-1], each.string[-1]) if each.pluralizable else (each.id, each.string) for each in read_po(file)
        ]
    strays = [
        translated
        for term, names in TERMS.items()
        for english, translated in pairs
        if re.search(term, UNTRANSLATED.sub("", english), re.IGNORECASE)
        and not re.search(names[LANGUAGES.index(language)], translated, re.IGNORECASE)
    ]
    assert not strays
