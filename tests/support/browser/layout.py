"""Checks of where things are on the screen."""


def expect_in_view(tab, *selectors):
    for selector in selectors:
        tab.expect(tab[selector]).to_be_in_viewport(ratio=0.999)


def overlap(one, other):
    """Return whether two bounding boxes overlap."""
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )
