"""A link as a QR code in block characters, two modules to a cell."""

from itertools import zip_longest

_BLOCKS = "█▀▄ "


def qr_rows(link: str) -> list[str]:
    """The blocks are the light modules, as a dark terminal shows them. The quiet margin is included."""
    import segno  # Few runs need it, and it would slow every start.

    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter()]
    return [
        "".join(_BLOCKS[2 * upper + lower] for upper, lower in zip_longest(above, below, fillvalue=1))
        for above, below in zip_longest(rows[::2], rows[1::2], fillvalue=())
    ]
