"""Tell whether some text was recognised in a picture, and so may have mistakes."""

from __future__ import annotations

from web_to_skill.runtime.search.blocks import Block

# The converter writes these marks. A scanned page has no end mark: it ends with the PDF's page.
_START, _END = b"[Machine-read from ", b"[End of machine-read text]"
_LONGEST_PICTURE = 30_000  # In bytes of text. A mark is not looked for further back.


def is_machine_read(block: Block) -> bool:
    """Return whether a block comes after the start of a picture's text, and before its end."""
    hit, at = block.hit, block.start + block.heading_size()
    page = max((start for start, _ in hit.entry.pdf_pages if start <= at), default=0)
    before = hit.page_text(max(page, at - _LONGEST_PICTURE), at)
    return before.rfind(_START) > before.rfind(_END)
