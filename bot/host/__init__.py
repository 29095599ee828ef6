"""The commands for whoever hosts the bot."""
