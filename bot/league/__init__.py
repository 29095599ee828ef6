"""What finished games add up to: results, ratings, totals and statistics. Pure."""
