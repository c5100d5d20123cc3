"""Just enough of an HTML tree to ask what an answer holds."""

import re
from html.parser import HTMLParser

VOID = {"meta", "link", "input", "img", "br", "hr"}


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, attributes, []

    def __getitem__(self, name):
        return self.attributes[name]

    def __contains__(self, name):
        return name in self.attributes

    def __iter__(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child

    @property
    def text(self):
        parts = (child if isinstance(child, str) else f" {child.text} " for child in self.children)
        return " ".join("".join(parts).split())

    def all(self, tag=None, having=None):
        return [e for e in self if tag in (None, e.tag) and (having is None or having in e)]

    def id(self, wanted):
        return next((e for e in self.all(having="id") if e["id"] == wanted), None)

    @property
    def cells(self):
        return {e["id"]: e for e in self.all(having="id") if e["id"].startswith("c-")}

    @property
    def states(self):
        return {name: cell["data-state"] for name, cell in self.cells.items()}

    @property
    def status(self):
        return self.id("status")["data-state"], int(self.id("status")["data-moves"])


class Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.path = [Element(None, {})]

    def handle_starttag(self, tag, attributes):
        assert not re.search(r'="[^"]*"\w', self.get_starttag_text()), "Attributes run together."
        element = Element(tag, dict(attributes))
        self.path[-1].children.append(element)
        if tag not in VOID:
            self.path.append(element)

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert self.path.pop().tag == tag

    def handle_data(self, data):
        self.path[-1].children.append(data)


def parse(html):
    parser = Parser()
    parser.feed(html)
    return parser.path[0]
