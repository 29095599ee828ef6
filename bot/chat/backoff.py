"""How long to wait before trying again."""


def backoff(failures: int, first: int = 10, longest: int = 3600) -> int:
    """Give the seconds to wait after so many failures running."""
    return min(first << min(failures - 1, longest.bit_length()), longest)
