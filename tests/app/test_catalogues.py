"""Each catalogue has exactly the code's messages, all translated, with their placeholders."""

import re

import pytest

from scripts import messages
from scripts.messages import forms

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")
TAG = re.compile(r"<[^>]*>|[<>\"]")


@pytest.fixture(scope="module")
def in_code():
    return messages.extract()


def keys(catalogue):
    return {(message.context, forms(message.id)) for message in catalogue if message.id}


def faults(catalogue, in_code):
    found = [("missing", key) for key in keys(in_code) - keys(catalogue)]
    found += [("unused", key) for key in keys(catalogue) - keys(in_code)]
    found += [("unused", key) for key in catalogue.obsolete]
    for message in catalogue:
        if not message.id:
            continue
        english, texts = forms(message.id), forms(message.string)
        if not all(texts) or len(texts) != (catalogue.num_plurals if english[1:] else 1):
            found.append(("missing", message.id))
        elif message.fuzzy:
            found.append(("fuzzy", message.id))
        elif not all(_fits(text, english, is_last=text == texts[-1]) for text in texts):
            found.append(("placeholders", message.id))
    return found


def _fits(text, english, is_last):
    """A form such as “one mine” may leave the count out. Markup stays as it is."""
    optional = set() if is_last else {"%(num)s", "%(num)d"}
    wanted = {name for form in english for name in PLACEHOLDER.findall(form)}
    has_stray_percent = "%" in PLACEHOLDER.sub("", text).replace("%%", "")
    return (
        set(PLACEHOLDER.findall(text)) - optional == wanted - optional
        and sorted(TAG.findall(text)) == sorted(TAG.findall(english[-1]))
        and not has_stray_percent
    )


@pytest.mark.parametrize("file", sorted(messages.FOLDER.glob("*.po")), ids=lambda file: file.name)
def test_a_catalogue_is_whole(file, in_code):
    assert faults(messages.read(file), in_code) == [], "Run scripts/messages.py, and translate."


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda catalogue, message: catalogue.delete(message.id), "missing"),
        (lambda _, message: setattr(message, "string", ""), "missing"),
        (lambda catalogue, _: catalogue.add("Nowhere", "Ingensteds"), "unused"),
        (lambda _, message: message.flags.add("fuzzy"), "fuzzy"),
        (lambda _, message: setattr(message, "string", "%(sekunder)s s"), "placeholders"),
        (lambda _, message: setattr(message, "string", "%(seconds)s %"), "placeholders"),
        (lambda _, message: setattr(message, "string", "<b>%(seconds)s"), "placeholders"),
    ],
)
def test_each_kind_of_fault_is_found(in_code, spoil, fault):
    catalogue = messages.read(messages.FOLDER / "nb.po")
    spoil(catalogue, catalogue["%(seconds)s s"])
    assert [kind for kind, _ in faults(catalogue, in_code)] == [fault]
