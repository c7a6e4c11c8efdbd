"""Synonyms for the parts of the public sets' category names, so that the model learns their meaning.

The sets name a category by an entity and an attribute. The synonyms are model-written.
"""

import random
import re

from .names import PRESETS, Category

SYNONYM_SEPARATOR = " | "  # joins a category's synonyms; the last one has a description
_DESCRIPTION_PROBABILITY = 0.4


def _parse_table(text: str) -> dict[str, list[str]]:
    rows = (line.split("=") for line in text.strip().splitlines())
    return {
        key.strip(): [query_text.strip() for query_text in query_texts.split(",")]
        for key, query_texts in rows
    }


# Entities that are the product as a whole. Such a name implies no attribute, so it is not a category alone.
PRODUCT_SYNONYMS = _parse_table("""
    laptop = laptop, computer, device, product, machine
    restaurant = restaurant, place, venue, establishment, cafe
    hotel = hotel, accommodation, property, stay, resort
    book = book, novel, title, read
    clothing = clothing, clothes, garment, product, item
    shoes = shoes, footwear, boots, product
    bottom = pants, trousers, jeans, product
    top = top, shirt, blouse, product
    socks = socks, product
""")
ENTITY_SYNONYMS = _parse_table("""
    amazon = seller, store, shop, retailer
    ambience = ambience, atmosphere, decor, interior, ambiance, vibe, environment, setting
    author = author, writer, creator, novelist
    battery = battery, battery life, battery runtime
    characters = characters, protagonists, cast, heroes and villains
    company = company, brand, manufacturer, maker
    cpu = cpu, processor, chip
    derivatives = adaptations, film version, related works
    display = display, screen, monitor
    drinks = drinks, beverages, wine, cocktails, bar
    facilities = facilities, pool and gym, amenities, lobby and parking, common areas
    fans_cooling = fans, cooling, heat and fan noise
    food = food, dishes, meals, cuisine, cooking
    food_drinks = food and drinks, breakfast, dining, meals, food
    genre = genre, kind of story
    graphics = graphics, video card, gpu
    hard_disc = hard disk, storage, drive, ssd
    hardware = hardware, components, case and parts
    keyboard = keyboard, keys, typing
    location = location, neighborhood, area, surroundings, where it is
    memory = memory, ram
    menu = menu, selection, choice of dishes
    mouse = mouse, touchpad, trackpad
    multimedia_devices = multimedia devices, speakers, sound, audio and camera, webcam and microphone
    optical_drives = optical drive, dvd drive
    os = os, operating system, windows or mac system
    place = place, seating, venue, space, tables
    plot = plot, story, content, storyline, subject matter
    ports = ports, usb ports, connectors
    power_supply = power supply, charger, power adapter
    room_amenities = room amenities, bed and bathroom, in-room equipment, furnishings
    rooms = rooms, room, bedroom, suite
    service = service, staff, customer service, employees, personnel, hospitality, customer care
    shipment = shipping, delivery, shipment, order
    shipping = shipping, delivery, shipment, dispatch
    software = software, apps, programs, applications
    staff = staff, waiters, employees, servers, personnel
    support = support, customer support, customer service, technical help, repairs and returns
    warranty = warranty, guarantee
""")
# Attributes that make sense with no entity.
ATTRIBUTE_SYNONYMS = _parse_table("""
    availability = availability, stock, easy to find
    cleanliness = cleanliness, hygiene, tidiness, clean or dirty
    comfort = comfort, coziness, comfortable or not, quiet and rest
    connectivity = connectivity, wifi, connection, bluetooth and network
    delivery = delivery, delivery time, shipping speed, arrival
    design_features = design, features, design and features, size and looks, layout
    length = length, duration, too long or too short
    looking = looks, appearance, style, color, aesthetics
    operation_performance = performance, speed, functioning, how well it works
    portability = portability, weight, easy to carry
    price = price, cost, value for money, pricing, value, affordability, prices, fees
    quality = quality, how good it is, standard, quality level
    recommendation = recommendation, would recommend, advice to buy
    size = size, fit, sizing, too big or too small
    style_options = variety, options, selection, choice and presentation
    usability = usability, ease of use, user friendliness, easy or difficult
""")
_GENERAL_SYNONYMS = [
    "general",
    "overall",
    "in general",
    "as a whole",
    "overall impression",
    "overall experience",
]
_PAIR_SYNONYMS = {
    ("food", "quality"): ["taste", "flavor", "taste and freshness", "food"],
    ("laptop", "quality"): ["build quality", "durability", "reliability", "defects"],
    ("shoes", "quality"): ["comfort and material", "workmanship", "durability"],
    ("bottom", "quality"): ["fabric", "material", "workmanship"],
    ("clothing", "quality"): ["fabric", "material", "workmanship"],
    ("book", "quality"): ["writing", "writing style", "prose"],
    ("shipment", "quality"): ["packaging", "packing", "condition on arrival", "box and wrapping"],
}
_DESCRIPTIONS = [
    "{attribute} of the {entity}",
    "the {entity} and its {attribute}",
    "{entity} {attribute}",
    "about the {entity}: {attribute}",
]
_GENERAL_DESCRIPTIONS = [
    "the {entity} as a whole",
    "overall opinion of the {entity}",
    "the {entity} in general",
]
_PRESET_QUERY_TEXTS = {
    category.name: category.query_text for preset in PRESETS.values() for category in preset
}
KNOWN_QUERY_TEXTS = {
    query_text
    for table in (PRODUCT_SYNONYMS, ENTITY_SYNONYMS, ATTRIBUTE_SYNONYMS, _PAIR_SYNONYMS)
    for query_texts in table.values()
    for query_text in query_texts
}


def split_name(name: str) -> tuple[str, str]:
    """Return the entity and the attribute of a data set's category `name`. Either may be empty."""
    if SYNONYM_SEPARATOR in name:
        return "", ""
    entity, _, attribute = re.sub("[# ]", "#", name.lower()).replace("prices", "price").partition("#")
    if attribute in ENTITY_SYNONYMS:  # Book#Author
        return attribute, "general"
    return ("", entity) if entity in ATTRIBUTE_SYNONYMS else (entity, attribute or "general")


def paraphrase_name(name: str, rng: random.Random) -> str:
    """Return a query text for the category `name`, sampled with `rng`."""
    if SYNONYM_SEPARATOR in name:
        *synonyms, described = name.split(SYNONYM_SEPARATOR)
        _, colon, description = described.partition(":")
        return rng.choice(synonyms) + (colon + description if rng.random() < _DESCRIPTION_PROBABILITY else "")
    entity, attribute = split_name(name)
    if rng.random() < 0.35:
        return _PRESET_QUERY_TEXTS.get(name.upper(), Category(name).query_text)
    entity_texts = (PRODUCT_SYNONYMS | ENTITY_SYNONYMS).get(entity, [entity.replace("_", " ")])
    attribute_texts = (
        _GENERAL_SYNONYMS if attribute == "general" else ATTRIBUTE_SYNONYMS.get(attribute, [attribute])
    )
    pair_texts = _PAIR_SYNONYMS.get((entity, attribute), [])
    entity_text, attribute_text = rng.choice(entity_texts), rng.choice(attribute_texts + pair_texts)
    query_text = (
        attribute_text
        if not entity or (attribute_text in pair_texts and rng.random() < 0.5)
        else f"{entity_text} {attribute_text}"
    )
    if attribute == "general" and entity in ENTITY_SYNONYMS and rng.random() < 0.5:
        query_text = entity_text
    if entity and rng.random() < 0.35:
        template = rng.choice(_GENERAL_DESCRIPTIONS if attribute == "general" else _DESCRIPTIONS)
        query_text += ": " + template.format(
            entity=rng.choice(entity_texts), attribute=rng.choice(attribute_texts + pair_texts)
        )
    return query_text
