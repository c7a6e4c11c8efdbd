"""The vocabulary of the generated training sentences. It is model-written."""

from typing import NamedTuple


class Topic(NamedTuple):
    """The words that fill a template for one category."""

    category: str
    terms: list[str]
    positive_adjectives: list[str]
    negative_adjectives: list[str]
    positive_clauses: list[str]  # clauses that discuss the category with no term
    negative_clauses: list[str]


def _parse_topic(category: str, *lists: str) -> Topic:
    return Topic(category, *([item.strip() for item in items.split(",") if item.strip()] for items in lists))


POSITIVE_ADJECTIVES = [
    "great",
    "good",
    "excellent",
    "amazing",
    "fantastic",
    "superb",
    "perfect",
    "wonderful",
    "solid",
    "nice",
]
NEGATIVE_ADJECTIVES = [
    "awful",
    "terrible",
    "bad",
    "poor",
    "horrible",
    "disappointing",
    "mediocre",
    "lousy",
    "subpar",
    "dreadful",
]

_PRICE = _parse_topic(
    "price",
    "price, cost, pricing, price tag",
    "fair, reasonable, low, affordable, unbeatable",
    "steep, high, outrageous, ridiculous, absurd",
    "it was a bargain, it is worth every penny, it won't break the bank, we paid next to nothing, it was "
    "a steal",
    "we paid through the nose, it set us back a small fortune, it costs an arm and a leg, it is way too "
    "expensive, we were ripped off, it cost far too much, they charge a fortune, it emptied my wallet",
)
_SERVICE = _parse_topic(
    "service",
    "service, staff, customer service, manager, receptionist, support team",
    "friendly, attentive, prompt, helpful, courteous, responsive",
    "slow, rude, unhelpful, dismissive, careless, clueless",
    "they looked after us so well, they answered within minutes, we were helped right away, they went out "
    "of their way",
    "we had to wait forty minutes, we waited for ages, nobody came to help, they ignored us, we were kept "
    "waiting two hours, I was on hold forever, we waited half an hour to be served, they never called "
    "back",
)
_FOOD = _parse_topic(
    "food",
    "food, soup, steak, risotto, bread, breakfast, salad, dessert, curry, fish, lasagna, burger",
    "delicious, fresh, tasty, flavorful, heavenly",
    "cold, bland, stale, greasy, soggy, overcooked, burnt, dry, salty, lukewarm",
    "everything tasted wonderful, we cleaned our plates, every bite was a joy",
    "everything tasted off, we could not finish a bite, it was all inedible",
)
_SHIPPING = _parse_topic(
    "shipping",
    "delivery, shipping, courier",
    "fast, quick, prompt, speedy",
    "slow, late, delayed, unreliable",
    "it arrived a day early, it came the next morning, it got here right on time",
    "it took three weeks to arrive, it never showed up, it came ten days late",
)
_PACKAGING = _parse_topic(
    "packaging",
    "packaging, box, wrapping",
    "sturdy, neat, secure, elegant",
    "crushed, torn, flimsy, wasteful, dented",
    "it was carefully wrapped, it was packed very well",
    "it was barely wrapped, it was thrown in with no padding",
)
_BATTERY = _parse_topic(
    "battery",
    "battery, battery life, runtime",
    "impressive, dependable, outstanding",
    "weak, pathetic, unreliable, abysmal",
    "it lasts all day, it runs for a week without plugging in",
    "it dies within an hour, it goes flat by lunchtime",
)
_DISPLAY = _parse_topic(
    "display",
    "screen, display, touchscreen",
    "bright, sharp, crisp, vivid",
    "dim, blurry, washed out, grainy",
    "",
    "",
)
_KEYBOARD = _parse_topic(
    "keyboard", "keyboard, keypad", "comfortable, responsive", "mushy, cramped, sticky", "", ""
)
_SOUND = _parse_topic(
    "multimedia_devices",
    "sound, sound quality, bass, speaker, microphone, camera",
    "clear, rich, crisp, balanced",
    "muffled, tinny, muddy, distorted, weak",
    "",
    "",
)
_SOFTWARE = _parse_topic(
    "software",
    "app, software, firmware, interface, update",
    "intuitive, smooth, stable, polished",
    "buggy, clunky, confusing, laggy, glitchy",
    "it never crashes",
    "it keeps crashing, it freezes all the time",
)
_AMBIENCE = _parse_topic(
    "ambience",
    "atmosphere, decor, music, patio",
    "cozy, charming, relaxed, lively",
    "noisy, dull, gloomy, tacky",
    "it felt warm and welcoming inside",
    "it was too loud to talk",
)
_ROOMS = _parse_topic(
    "rooms",
    "room, bed, bathroom, shower, carpet",
    "clean, spotless, spacious, comfortable",
    "dirty, cramped, smelly, moldy, tiny, worn",
    "we slept like babies",
    "we could not sleep a wink",
)
_LOCATION = _parse_topic(
    "location",
    "location, neighborhood, view",
    "convenient, central, beautiful, quiet",
    "remote, sketchy, inconvenient",
    "it is a short walk from everything",
    "it is miles from anything",
)
_PLOT = _parse_topic(
    "plot", "plot, story, ending", "gripping, clever, moving", "predictable, thin, boring, slow", "", ""
)

# Topics that can share a sentence.
DOMAINS = [
    [_PRICE, _SERVICE, _FOOD, _AMBIENCE, _LOCATION],
    [_PRICE, _SERVICE, _FOOD, _ROOMS, _LOCATION],
    [_PRICE, _SERVICE, _SHIPPING, _PACKAGING, _BATTERY, _DISPLAY, _KEYBOARD, _SOUND, _SOFTWARE],
    [_PRICE, _SHIPPING, _PACKAGING, _PLOT, _BATTERY, _SOUND],
]
