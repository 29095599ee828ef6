"""Helpers for talking to Discord, which know nothing about Farkle."""
