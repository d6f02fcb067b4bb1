"""Run the two PP-OCR networks that RapidOCR ships: one finds lines of text, one reads a line.

They are called directly, since RapidOCR's own pipeline pads lines to one width, checks each for
being upside down, and shrinks a tall picture until its text is lost.
"""

import unicodedata
from functools import cache
from importlib.resources import files
from itertools import groupby, product
from statistics import fmean
from threading import Lock
from typing import Any, NamedTuple

import cv2
import numpy as np
import onnxruntime

from web_to_skill.convert.ocr.quantise import quantised
from web_to_skill.convert.pdf.icon_shapes import Pixels
from web_to_skill.processes import workers

THREADS = min(workers.CORES, 4)  # Each takes memory, of which a worker has a fixed amount.

_LINE_HEIGHT = 48  # In pixels, as the reader takes a line.
_STRIDE = 32  # The finder takes pictures whose sides are multiples of this.
_TILE, _TILE_MARGIN = 1280, 64
_IS_TEXT, _IS_LINE = 0.3, 0.5  # The least probability for a pixel, and for a line's mean.
_GROWTH = 1.6  # The finder marks only the core of a line, which is smaller by this ratio.
_TO_WIDE_FORM = ord("！") - ord("!")
_LOADING = Lock()


class LineArea(NamedTuple):
    """A line of text in a picture, as a rectangle that may be tilted. Lengths are in pixels."""

    x: float  # Of its centre.
    y: float
    width: float
    height: float
    angle: float  # In degrees clockwise, between -45 and 45.

    def scaled(self, scale: float) -> "LineArea":
        """Return the line as it lies in a picture that is `scale` times as large."""
        return LineArea._make([*(length * scale for length in self[:4]), self.angle])


class Character(NamedTuple):
    """One character that was read."""

    text: str
    x: float  # Where in the line's picture it was seen.
    confidence: float
    rival: float = 0  # How likely it is that another character was missed here, or just after it.


def mean_confidence(characters: list[Character]) -> float:
    return fmean([character.confidence for character in characters] or [0])


@cache
def _network(job: str, threads: int, is_quantised: bool = False) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("optimization.enable_gelu_approximation", "1")
    models = (files("rapidocr") / "models").iterdir()
    file = max((model for model in models if f"_{job}_" in model.name), key=str)
    model = quantised(file.read_bytes()) if is_quantised else str(file)
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _reader(is_quick: bool) -> Any:
    with _LOADING:  # Each thread would load a copy of its own.
        return _network("rec", 1, is_quantised=is_quick)


@cache
def _alphabet() -> list[str]:
    """Return the reader's characters by their number. The first stands for no character."""
    listed = _reader(is_quick=False).get_modelmeta().custom_metadata_map["character"]
    return ["", *listed.splitlines(), " "]


def _run(network: Any, pixels: Any) -> Any:
    # The networks take planes of blue, green and red, with values from -1 to 1.
    planes = pixels[:, :, ::-1].transpose(2, 0, 1)[None].astype(np.float32) / 127.5 - 1
    return network.run(None, {"x": planes})[0][0]


def find_lines(pixels: Pixels, scale: float) -> list[LineArea]:
    """Return the lines of text in a picture, which is searched at `scale` times its size."""
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    size = max(round(pixels.shape[1] * scale), 1), max(round(pixels.shape[0] * scale), 1)
    probability = _text_probability(cv2.resize(pixels, size, interpolation=how))
    is_text = (probability > _IS_TEXT).astype(np.uint8)
    lines = []
    for outline in cv2.findContours(is_text, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, across, down = cv2.boundingRect(outline)
        around = probability[top : top + down, left : left + across]
        if min(across, down) < 2 or around[around > _IS_TEXT].mean() < _IS_LINE:
            continue
        (x, y), (width, height), angle = cv2.minAreaRect(outline)
        quarters = round(angle / 90)
        width, height = (height, width) if quarters % 2 else (width, height)
        angle -= 90 * quarters
        if max(width, height) < 4 * min(width, height):  # Too short to show an angle.
            x, y, angle = left + (across - 1) / 2, top + (down - 1) / 2, 0
            width, height = across - 1, down - 1
        width, height = width + 1, height + 1
        growth = _GROWTH * width * height / (width + height)
        line = LineArea(x + 0.5, y + 0.5, width + growth, height + growth, angle)
        lines.append(line.scaled(1 / scale))
    return lines


def _text_probability(pixels: Any) -> Any:
    """Return how likely each pixel is to be text. Tiles keep the memory of a tall picture low."""
    height, width = pixels.shape[:2]
    probability = np.zeros((height, width), np.float32)
    for top, left in product(range(0, height, _TILE), range(0, width, _TILE)):
        y, x = max(top - _TILE_MARGIN, 0), max(left - _TILE_MARGIN, 0)
        tile = pixels[y : top + _TILE + _TILE_MARGIN, x : left + _TILE + _TILE_MARGIN]
        padding = [(0, -tile.shape[0] % _STRIDE), (0, -tile.shape[1] % _STRIDE), (0, 0)]
        found = _run(_network("det", THREADS), np.pad(tile, padding, mode="edge"))[0]
        own = probability[top : top + _TILE, left : left + _TILE]
        own[:] = found[top - y :, left - x :][: own.shape[0], : own.shape[1]]
    return probability


def read_line(pixels: Pixels, squeeze: float = 1, *, is_quick: bool = False) -> list[Character]:
    """Return the characters in the picture of one line. Time grows with `squeeze` times width.

    With `is_quick`, a quantised copy of the reader is used, which is a little less exact.
    """
    height, width = pixels.shape[:2]
    scaled_width = max(round(width * squeeze * _LINE_HEIGHT / height / 8), 2) * 8
    how = cv2.INTER_AREA if height > 2 * _LINE_HEIGHT else cv2.INTER_LINEAR
    scaled = cv2.resize(pixels, (scaled_width, _LINE_HEIGHT), interpolation=how)
    # The reader gives a character, or none, for each slice. One character may fill several.
    scores = _run(_reader(is_quick), scaled)
    best = scores.argmax(axis=1)
    runs = [list(run) for number, run in groupby(range(len(best)), best.__getitem__) if number]
    rivals = _rivals(scores, best)
    characters: list[Character] = []
    for slices, following in zip(runs, [*runs[1:], [len(best)]], strict=False):
        number, x = best[slices[0]], (slices[0] + slices[-1] + 1) / 2 * width / len(best)
        rival = rivals[slices[0] if characters else 0 : following[0]].max()
        confidence = scores[np.ix_(slices, _both_widths(number))].sum(axis=1).max()
        characters.append(Character(_alphabet()[number], x, float(confidence), float(rival)))
    return characters


@cache
def _both_widths(number: int) -> list[int]:
    """Return a character's number, and that of its wide or narrow form, such as ） for ).

    They mean the same, so a reader that wavers between them is in no doubt.
    """
    alphabet = _alphabet()
    narrow = unicodedata.normalize("NFKC", alphabet[number])
    if len(narrow) != 1 or not "!" <= narrow <= "~":
        return [number]
    forms = {alphabet[number], narrow, chr(ord(narrow) + _TO_WIDE_FORM)}
    return [alphabet.index(form) for form in forms if form in alphabet]


def _rivals(scores: Any, best: Any) -> Any:
    """Return each slice's score for letters and digits that neither it nor a neighbour gave."""
    nearby = np.pad(best, 1)
    others = scores * _is_letter_or_digit()
    for shift in range(3):
        others[np.arange(len(best)), nearby[shift : shift + len(best)]] = 0
    return others.sum(axis=1)


@cache
def _is_letter_or_digit() -> Any:
    """Return which characters can be rivals. Punctuation is in doubt at any width."""
    return np.array([character.isalnum() for character in _alphabet()])
