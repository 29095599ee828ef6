"""A table as the presenter's subject: which messages it wants, and which feature draws each."""
