"""Pictures that the bot draws, by pure functions."""

from bot.rules.maps.views import View


def draw_map(view: View) -> bytes:
    """A view as a JPEG. This takes tens of milliseconds, so call it from a thread."""
    from bot.drawing import _map  # so that a bot with no maps does without Pillow

    return _map.draw(view)
