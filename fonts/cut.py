"""Cuts the embedded fonts down from their released files. See README.md beside this script."""

import sys
from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped, import-not-found, unused-ignore]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped, import-not-found, unused-ignore]

# Each file that is embedded, and the released file that it is cut from.
BOOK_FACES = {
    "Alegreya-Regular.ttf": "Alegreya_400Regular.ttf",
    "Alegreya-Bold.ttf": "Alegreya_700Bold.ttf",
    "Alegreya-Italic.ttf": "Alegreya_400Regular_Italic.ttf",
    "Alegreya-BoldItalic.ttf": "Alegreya_700Bold_Italic.ttf",
    "AlegreyaSans-Regular.ttf": "AlegreyaSans_400Regular.ttf",
    "AlegreyaSans-Bold.ttf": "AlegreyaSans_700Bold.ttf",
}
FALLBACK = "DejaVuSans.ttf"

# Left to the fallback, since few rulebooks need Greek with its ancient accents.
POLYTONIC = set(range(0x1F00, 0x2000))
FEATURES = ["ccmp", "kern", "mark", "mkmk", "lnum", "tnum"]
# In thousandths of an em. The family's own space is too tight for `2d6 + 1` in small type.
SPACE = 235
# DejaVu's letters are large for their size. On this em they match the book faces.
FALLBACK_EM = 2340


def cut(font: TTFont, characters: set[int], features: list[str], name: str) -> None:
    options = subset.Options(hinting=False, layout_features=features, notdef_outline=True)
    options.name_IDs += [13, 14]  # The licence.
    options.drop_tables += ["MATH", "FFTM", "kern", "STAT"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.save(Path(__file__).with_name(name))


def main(released: Path) -> None:
    def load(name: str) -> TTFont:
        return TTFont(next(released.rglob(name)), recalcTimestamp=False)

    kept: list[set[int]] = []
    for name, source in BOOK_FACES.items():
        font = load(source)
        glyphs = font.getBestCmap()
        for space in " \N{NO-BREAK SPACE}":
            font["hmtx"][glyphs[ord(space)]] = (SPACE, 0)
        kept.append(set(glyphs) - POLYTONIC)
        small_capitals = ["smcp"] if name == "Alegreya-Bold.ttf" else []
        cut(font, kept[-1], FEATURES + small_capitals, name)

    fallback = load(FALLBACK)
    fallback["head"].unitsPerEm = FALLBACK_EM
    accents = set(range(0x300, 0x370))
    covered = set.intersection(*kept) - accents
    cut(fallback, set(fallback.getBestCmap()) - covered, subset.Options().layout_features, FALLBACK)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
