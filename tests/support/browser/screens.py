"""The screens that tests open tabs on, as options for `open_tab`."""


def screen(width, height):
    """Return the options for a window of this size. A narrow one is a phone's, with touch."""
    is_phone = width < 800
    viewport = {"width": width, "height": height}
    return {"viewport": viewport, "has_touch": is_phone, "is_mobile": is_phone}


DESKTOP = screen(1440, 900)
PHONE = screen(360, 740)
SMALL_PHONE = screen(360, 640)
