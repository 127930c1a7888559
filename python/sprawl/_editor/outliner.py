"""A list of nodes, with their children under them."""

from collections.abc import Collection, Sequence

from _sprawl_editor import gui

from sprawl._editor.widgets import named
from sprawl.edit import Node

ROW = (1, 15)
"""Points."""


def show_tree[N: Node](nodes: Sequence[N], chosen: Collection[Node]) -> N | None:
    """Gives the one that was clicked."""
    clicked = None
    for node in nodes:
        with named(hash(node)):
            if not gui.would_show(ROW):
                gui.space(ROW)
            elif gui.row(node.name, node in chosen):
                clicked = node
            if children := node.children:
                gui.indent(14)
                clicked = show_tree(children, chosen) or clicked
                gui.indent(-14)
    return clicked
