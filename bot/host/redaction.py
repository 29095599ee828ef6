"""Hiding the secrets that can be known by their shape."""

import re

_SECRETS = [
    re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s'\"?]+"),
    re.compile(r"(://[^:/\s]*:)(?!\d+/)\S+(?=@)"),
    re.compile(r"(password\s*=\s*)(?:'(?:\\.|[^'\\])*'|\S+)", re.IGNORECASE),
]


def redact(text: str) -> str:
    """Return the text with interaction tokens, webhook tokens and database passwords replaced by "[hidden]"."""
    for secret in _SECRETS:
        text = secret.sub(r"\1[hidden]", text)
    return text
