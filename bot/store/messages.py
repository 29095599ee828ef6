"""The ids of the Discord messages that show a game or contest (the subject), by presenter key."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from bot.store.database import Database, Statement


class StoredMessage(Struct, frozen=True):
    """A Discord message's id, and whether it is final, meaning that it will not be edited again."""

    message: int  # 0 if it has none
    final: bool


async def load(database: Database, kind: str, subject: int) -> dict[str, StoredMessage]:
    sql = "SELECT name, message_id, final FROM messages WHERE subject_id = ?1 AND kind = ?2 ORDER BY message_id"
    return {
        key: StoredMessage(message, bool(final)) for key, message, final in await database.fetch(sql, subject, kind)
    }


def save(kind: str, subject: int, notes: Mapping[str, StoredMessage]) -> Statement:
    sql = """
        INSERT INTO messages VALUES (?1, ?2, ?3, ?4, ?5)
        ON CONFLICT (subject_id, kind, name) DO UPDATE SET message_id = ?4, final = ?5
    """
    return Statement(sql, [(subject, kind, key, note.message, int(note.final)) for key, note in notes.items()])


def remove(kind: str, subject: int, keys: Iterable[str]) -> Statement:
    sql = "DELETE FROM messages WHERE subject_id = ?1 AND kind = ?2 AND name = ?3"
    return Statement(sql, [(subject, kind, key) for key in keys])


def delete_subjects(subjects: Iterable[int]) -> Statement:
    """Build the statement that deletes all the stored message ids of these subjects. Discord is not touched."""
    return Statement("DELETE FROM messages WHERE subject_id = ?1", [(subject,) for subject in subjects])
