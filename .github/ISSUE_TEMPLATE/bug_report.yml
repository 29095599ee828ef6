name: Bug report
description: Something went wrong in a game, or while hosting the bot.
labels: [bug]
body:
  - type: markdown
    attributes:
      value: Never paste your bot's token, your `.env` file or your database.
  - type: textarea
    id: what
    attributes:
      label: What happened?
      description: What did you press or type, what did you expect, and what came instead? A screenshot helps.
    validations:
      required: true
  - type: textarea
    id: doctor
    attributes:
      label: Output of faarkle doctor
      description: If you host the bot, run `faarkle doctor` or `python3 launch.py doctor`. Remove any name or path that is private.
      render: text
  - type: textarea
    id: check
    attributes:
      label: Block from /farkle-admin check
      description: Have a manager run `/farkle-admin check` in that channel, and paste the block at the end. It holds no token, name or id.
      render: text
  - type: textarea
    id: log
    attributes:
      label: The bot's log from that time
      render: text
