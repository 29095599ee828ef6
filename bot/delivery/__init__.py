"""Makes a chat match the messages that a subject desires, such as a table's or a race's. It knows nothing of Farkle.

Other packages may import `desired`, `view`, `presenter`, `transport` and `closed_channels`. The rest is private.
"""
