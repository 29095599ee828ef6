"""How to play well. Pure, and blind to the dice key. Scores here count in steps of 50."""
