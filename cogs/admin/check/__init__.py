"""/farkle-admin check, which tries each kind of message in a channel and reports what Discord made of it."""
