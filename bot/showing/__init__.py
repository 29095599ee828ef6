"""The presenter, which makes a chat show what a subject wants. It knows nothing of Farkle."""
