"""Playing private boards on SimCord."""

from tests.support import messages
from tests.support.club import payload

BUST = "223466"


async def turns(club, member, board, *throws):
    """Play one turn for each throw, and bank it unless it is a farkle."""
    for faces in throws:
        club.load(faces)
        await club.press(member, "Roll", board)
        if faces != BUST:
            await club.press(member, "Bank", board)
    return board


async def enter(club, member, card, *throws):
    return await turns(club, member, (await club.press(member, "Play", card)).response, *throws)


async def play_out(club, member, board, least=0):
    while bank := messages.find(payload(board), "Bank"):
        enough = not bank.get("disabled") and int(bank["label"][5:].replace(",", "")) >= least
        await club.press(member, "Bank" if enough else "Roll", board)
    return board


def latest(club, label):
    return club.latest(lambda each: messages.find(each, label))


async def daily(club, member, *throws):
    return await turns(club, member, (await club.slash(member, "daily")).response, *throws)


async def finish_daily(club, member, first):
    """Score only in the first turn."""
    return await daily(club, member, first, *[BUST] * 9)


async def delete_data(club, member):
    notice = (await club.slash(member, "privacy")).response
    for label in ("Delete my data", "Yes, delete"):
        await club.press(member, label, notice)


async def delete_channel(club, channel):
    await club.bot.get_channel(channel.id).delete()
    await club.env.settle()
