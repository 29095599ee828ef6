"""Every line of SQL. Queries are written once, with ?1 placeholders, for SQLite and PostgreSQL."""
