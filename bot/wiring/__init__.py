"""Building the parts, and handing each what it needs. Only this package knows how they fit together."""
