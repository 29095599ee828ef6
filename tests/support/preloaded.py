"""What every bot process would import, read and draw as it starts. The fork server does it once for them all."""

import bot.cli.run
import bot.client
import bot.store.postgres
from bot.words import catalogues

for code in catalogues.CODES:
    catalogues.language(code)
    catalogues.name(code)
for draw in bot.client.EMOJIS.values():
    draw()
