"""Converts between a game's `Settings` and the form fields for level, variant and size."""

from game.errors import BadInput
from game.levels import CUSTOM, CUSTOM_SIDES, DEFAULT_LEVEL, LEVELS, Settings, allowed_mine_counts
from game.variants import CLASSIC, VARIANTS, Variant
from web.form_fields import Fields, read_bool, read_choice, read_int
from web.i18n import translate


class BadCustomBoard(BadInput):
    """A custom size is out of range. `faults` maps each bad field to its translated message."""

    def __init__(self, faults: dict[str, str]) -> None:
        super().__init__(" ".join(faults.values()))
        self.faults = faults


def read_variant(fields: Fields) -> Variant:
    return read_choice(fields, "variant", VARIANTS, CLASSIC.name)


def read_preset(fields: Fields) -> Settings:
    level = read_choice(fields, "level", LEVELS, DEFAULT_LEVEL.name)
    return level.settings(read_variant(fields), no_guess=read_bool(fields, "no_guess"))


def read_settings(fields: Fields) -> Settings:
    if read_choice(fields, "level", {**LEVELS, CUSTOM: None}, DEFAULT_LEVEL.name):
        return read_preset(fields)
    # Check these before the size, because the form that shows a size's errors reads them again.
    variant, no_guess = read_variant(fields), read_bool(fields, "no_guess")
    width, height, mines = _read_custom(fields, variant)
    return Settings(CUSTOM, variant, width, height, variant.split_mines(mines), no_guess)


def settings_to_fields(settings: Settings) -> dict[str, str]:
    """Return the fields from which `read_settings` would read these settings."""
    fields = {"level": settings.level, "variant": settings.variant.name}
    if settings.no_guess:
        fields["no_guess"] = "on"
    return fields if settings.is_preset else fields | size_to_fields(settings)


def size_to_fields(settings: Settings) -> dict[str, str]:
    sizes = {"width": settings.width, "height": settings.height, "mines": settings.mines.total}
    return {name: str(size) for name, size in sizes.items()}


def _read_custom(fields: Fields, variant: Variant) -> tuple[int, int, int]:
    faults = {}

    def read(name: str, allowed: range, default: int) -> int:
        try:
            return read_int(fields, name, allowed) if name in fields else default
        except BadInput as fault:
            faults[name] = translate(fault.message)
            return allowed[-1]  # Assume the largest side, so the mines aren't refused as well.

    width = read("width", CUSTOM_SIDES, 9)
    height = read("height", CUSTOM_SIDES, 9)
    mines = read("mines", allowed_mine_counts(width, height, variant), 10)
    if faults:
        raise BadCustomBoard(faults)
    return width, height, mines
