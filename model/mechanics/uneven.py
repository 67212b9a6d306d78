"""Arithmetic for sizes that do not divide evenly."""


def ceil_div(total: int, size: int) -> int:
    """How many pieces of `size` cover `total`."""
    return -(-total // size)


def round_up(amount: int, granule: int) -> int:
    return ceil_div(amount, granule) * granule


def cut(total: int, size: int) -> list[range]:
    """`range(total)` in pieces of `size`; the last may be shorter."""
    return [range(start, min(start + size, total)) for start in range(0, total, size)]
