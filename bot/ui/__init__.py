"""What players see and press: messages, buttons, forms, autocomplete and pictures."""

from bot import _topics

_topics.import_all(__name__)
