"""A table as the presenter's subject: which messages it desires, and which feature renders each."""
