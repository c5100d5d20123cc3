"""A made-up language, and a search for the English that it leaves on a page.

It is English in Greek letters, so every Latin letter that a reader meets has missed the catalogue.
"""

import json
import re
from string import ascii_lowercase

from scripts import messages
from tests.support.markup import Element, parse

CODE = "el"
_GREEK = "αβψδεφγηιξκλμνοπϙρστθωςχυζ"
_LETTERS = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), _GREEK + _GREEK.upper())
_PLACEHOLDER = r"%\(\w+\)[sd]|\{\w+\}"
_KEPT = re.compile(rf"({_PLACEHOLDER}|<[^>]*>|&\w+;)")
_SAME_IN_EVERY_LANGUAGE = re.compile(rf"Minesweeper|3BV(/s)?|ZiNi|https?://\S+|{_PLACEHOLDER}")

_SPOKEN = {"title", "alt", "placeholder", "label", "hx-confirm"}
_SPOKEN_ARIA = re.compile(r"aria-(label|description|roledescription|valuetext|placeholder)")
_SPOKEN_META = {"description", "og:title", "og:description"}
# Every other data attribute counts as words for a script to show.
_MACHINE_DATA = {
    *("game", "date-pattern", "by", "figure", "waste"),
    *("copy-from", "hint", "level", "outcome", "state", "unranked", "variant", "verdict"),
    *("cell", "device", "for", "label", "version"),
    *("copy-link", "end", "marks", "phase", "source", "next-source", "next-unranked"),
}


def write_catalogue(folder):
    catalogue = messages.begin(CODE)
    for message in messages.extract():
        if message.id:
            is_pattern = "CLDR" in (message.context or "")
            texts = [
                text if is_pattern else to_greek_letters(text)
                for text in messages.forms(message.id)
            ]
            string = tuple(texts) if message.pluralizable else texts[0]
            catalogue.add(message.id, string, context=message.context)
    messages.write(folder / f"{CODE}.po", catalogue)


def to_greek_letters(text):
    parts = enumerate(_KEPT.split(text))
    return "".join(part if place % 2 else part.translate(_LETTERS) for place, part in parts)


def find_english(html, machine_words=()):
    """Return each text that has Latin letters, with the tag or attribute that holds it."""
    return {
        (place, " ".join(text.split()))
        for place, text in _texts(parse(html))
        if is_english(text, machine_words)
    }


def is_english(text, machine_words=()):
    words = re.findall(r"[A-Za-z][A-Za-z_-]*", _SAME_IN_EVERY_LANGUAGE.sub("", text))
    return not set(words) <= set(machine_words)


def list_strings(value):
    """Yield the strings in some JSON, without its keys."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from list_strings(item)
    elif isinstance(value, str):
        yield value


def _texts(element):
    attributes = element.attributes
    if element.tag != "html" and attributes.get("lang", CODE) != CODE:
        return  # The language switch names each language in its own words.
    if element.tag == "kbd" and re.fullmatch(r"[A-Z]\d*", element.text):
        return  # A key has the same letter in every language.
    if attributes.get("translate") == "no" and re.fullmatch(r"[A-Z]{1,2}", element.text):
        return  # A proof labels cells with the same letters in every language.
    if attributes.get("translate") == "no" and element.tag in ("code", "pre", "textarea"):
        return  # A code, an address or a command must be typed as it stands.
    for name, value in attributes.items():
        if name == "aria-label" and attributes.get("data-label"):
            yield name, value.replace(f" {attributes['data-label']}", "")
        elif value and _holds_words(element, name):
            yield from ((name, text) for text in _unpacked(value))
    for child in element.children:
        if isinstance(child, Element):
            yield from _texts(child)
        else:
            yield from ((f"<{element.tag}>", text) for text in _unpacked(child))


def _holds_words(element, name):
    attributes = element.attributes
    if name == "content":
        return attributes.get("name", attributes.get("property")) in _SPOKEN_META
    if name == "value":
        return element.tag == "input" and attributes.get("type") in ("submit", "button")
    if name.startswith("data-"):
        return not (name.removeprefix("data-") in _MACHINE_DATA or name.endswith("-url"))
    return name in _SPOKEN or bool(_SPOKEN_ARIA.fullmatch(name))


def _unpacked(text):
    try:
        return list(list_strings(json.loads(text)))
    except ValueError:
        return [text]
