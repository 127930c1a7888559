"""Where the panels are, in points."""

MENU_HEIGHT, TOOLBAR_HEIGHT, STATUS_HEIGHT = 21, 37, 36
LEFT_WIDTH, RIGHT_WIDTH, BOTTOM_HEIGHT = 240, 340, 160


def view_box(window: tuple[float, float]) -> tuple[tuple[float, float], tuple[float, float]]:
    """The corners of what they leave of the window."""
    last = window[0] - RIGHT_WIDTH, window[1] - STATUS_HEIGHT - BOTTOM_HEIGHT
    return (LEFT_WIDTH, MENU_HEIGHT + TOOLBAR_HEIGHT), last
