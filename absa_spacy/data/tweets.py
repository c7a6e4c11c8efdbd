"""Airline tweets whose sentiment people labelled (CrowdFlower), as a test of whole-text polarity."""

from pathlib import Path

from .sources import TWEETS_PATH, clean_text, read_rows
from .splits import is_dev_text


def read_held_out_tweets(assets_dir: Path) -> list[tuple[str, str]]:
    """Return the text and polarity of the tenth of the tweets that is kept out of the unlabelled text."""
    tweets = {
        clean_text(str(row["text"])): str(row["airline_sentiment"])
        for row in read_rows(assets_dir / TWEETS_PATH)
    }
    return [(text, polarity) for text, polarity in tweets.items() if is_dev_text(text)]
