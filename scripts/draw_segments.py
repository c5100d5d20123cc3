"""Draws the counters' seven-segment font. It needs `pip install fonttools`."""

from io import BytesIO

from environment import ROOT
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import woff2

LEFT, RIGHT, BOTTOM, MIDDLE, TOP, ADVANCE = 130, 520, -60, 350, 760, 650
HALF, GAP = 68, 16
ENDS = {
    "a": (LEFT, TOP, RIGHT, TOP),
    "b": (RIGHT, MIDDLE, RIGHT, TOP),
    "c": (RIGHT, BOTTOM, RIGHT, MIDDLE),
    "d": (LEFT, BOTTOM, RIGHT, BOTTOM),
    "e": (LEFT, BOTTOM, LEFT, MIDDLE),
    "f": (LEFT, MIDDLE, LEFT, TOP),
    "g": (LEFT, MIDDLE, RIGHT, MIDDLE),
}
DIGITS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]


def glyph(segments: str) -> object:
    """Return a glyph with these segments lit. Each segment is a bar with pointed ends."""
    pen = TTGlyphPen(None)
    for x, y, end_x, end_y in map(ENDS.__getitem__, segments):
        far, inset = end_x - x + end_y - y, GAP + HALF
        outline = [(GAP, 0), (inset, HALF), (far - inset, HALF), (far - GAP, 0)]
        outline += [(far - inset, -HALF), (inset, -HALF)]
        points = [(x + a, y + b) if y == end_y else (x - b, y + a) for a, b in outline]
        pen.moveTo(points[0])
        for point in points[1:]:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def main() -> None:
    glyphs = {".notdef": glyph("")} | {f"d{n}": glyph(lit) for n, lit in enumerate(DIGITS)}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(str(n)): f"d{n}" for n in range(10)})
    font.setupGlyf(glyphs)
    outlines = font.font["glyf"]
    font.setupHorizontalMetrics({name: (ADVANCE, outlines[name].xMin) for name in glyphs})
    font.setupHorizontalHeader(ascent=850, descent=-150)
    font.setupNameTable({"familyName": "Segments", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=850, sTypoDescender=-150, usWinAscent=850, usWinDescent=150)
    font.setupPost(keepGlyphNames=False)
    font.save(plain := BytesIO())
    woff2.compress(plain, ROOT / "static" / "img" / "segments.woff2")


if __name__ == "__main__":
    main()
