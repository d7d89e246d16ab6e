"""A result as HTML for a notebook's cell: no script, and no style beyond its own elements."""

from base64 import b64encode
from html import escape
from typing import TypeAlias

# A heading; a paragraph's lines; or a table's titles, which columns align left, and its rows.
Block: TypeAlias = str | list[str] | tuple[list[str], list[bool], list[list[str]]]


def html(blocks: list[Block], svg: str) -> str:
    # As an image, a picture's ids and styles cannot meet those of another cell.
    source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    picture = f'<img src="{source}" alt="The result as a plot" style="max-width:100%">'
    # The classes keep a "$" in a player's name from starting a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(_block, blocks))}{picture}</div>'
    )


def _block(block: Block) -> str:
    if isinstance(block, str):
        return f"<h4>{escape(block)}</h4>"
    if isinstance(block, list):
        return f"<p>{'<br>'.join(map(escape, block))}</p>"
    titles, lefts, rows = block

    def row(tag: str, cells: list[str]) -> str:
        sides = ("left" if left else "right" for left in lefts)
        return (
            "<tr>"
            + "".join(
                f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
                for cell, side in zip(cells, sides, strict=False)
            )
            + "</tr>"
        )

    body = "".join(row("td", cells) for cells in rows)
    return f"<table><thead>{row('th', titles)}</thead><tbody>{body}</tbody></table>"
