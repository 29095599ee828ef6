"""Opening, entering and closing races, dailies and nights."""
