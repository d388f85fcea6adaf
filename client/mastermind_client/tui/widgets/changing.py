"""Shows words or a drawing that change while they are on the screen."""

from textual.visual import VisualType
from textual.widgets import Static


class Changing(Static):
    """Always takes the size of its latest content.

    A plain `Static` keeps its old size, and cuts off new lines, if a layout falls between two quick updates.
    """

    def update(self, content: VisualType = "", *, layout: bool = True) -> None:
        super().update(content, layout=layout)
        self.styles.merge_rules({})  # Textual measures again once the styles have been touched.
