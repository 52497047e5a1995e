"""One function for each thing a person does. Each runs whole inside one transaction, on a `Table`."""

from bot import _topics

_topics.import_all(__name__)
