"""The XML parts of a Word, Excel or PowerPoint file, read within limits."""

import re
from dataclasses import dataclass

from lxml import etree

from web_to_skill.convert.archives import locked, open_archive, unpack
from web_to_skill.runtime.errors import PageError

_OLD_FORMAT = b"\xd0\xcf\x11\xe0"  # An encrypted file of the new formats starts so too.
# "Strict Open XML" is the same format under other namespaces.
_STRICT = b"http://purl.oclc.org/ooxml/"
_STRICT_NAMESPACE = re.compile(re.escape(_STRICT) + rb"(\w+)/")
_USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/"


@dataclass(frozen=True, kw_only=True)
class OfficeFormat:
    """What tells one program's files from another's, and how much of them is read."""

    program: str
    suffix: str
    main_part: str  # How the name of the part starts that each such file has.
    text_parts: re.Pattern[str]  # The names of the parts that hold or describe its text.
    max_bytes: int  # Of those parts together, unpacked.


def read_office_parts(data: bytes, office: OfficeFormat) -> dict[str, bytes]:
    """Return the file's parts by name. Those that hold no text, such as pictures, are empty."""
    step = f"save it from {office.program} as {office.suffix}"
    if data.startswith(_OLD_FORMAT):
        if "DRMEncrypted".encode("utf-16-le") in data:
            raise PageError(
                "locked", "a sensitivity label encrypts it; save a copy without the label"
            )
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise locked()
        raise PageError("damaged", f"it is in the old {office.suffix[:-1]} format; {step}")
    if not data.startswith(b"PK"):
        raise PageError("damaged", f"it is no {office.program} file; {step}")
    archive = open_archive(data, step)
    entries = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
    if not any(name.startswith(office.main_part) for name in entries):
        raise PageError("damaged", f"it is a ZIP with no {office.program} document in it; {step}")
    wanted = {name: entry for name, entry in entries.items() if office.text_parts.fullmatch(name)}
    if sum(entry.file_size for entry in wanted.values()) > office.max_bytes:
        raise PageError("too_large", f"its text unpacks to over {office.max_bytes:,} bytes")
    parts = dict.fromkeys(entries, b"")
    for name, entry in wanted.items():
        xml = unpack(archive, entry, step)
        # Its entities could make a small part as large as any.
        if b"<!DOCTYPE" in xml or "<!DOCTYPE".encode("utf-16-le")[:-1] in xml:
            why = f"its part {name} declares a DTD, which {office.program} never writes"
            raise PageError("damaged", why)
        parts[name] = _STRICT_NAMESPACE.sub(_USUAL_NAMESPACE, xml) if _STRICT in xml else xml
    return parts


def parse_part(name: str, xml: bytes) -> etree._Element:
    """Return the root of a part's XML."""
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        if "depth" in str(error).lower():
            raise PageError("too_large", f"the elements of {name} are nested too deep") from None
        raise PageError("damaged", f"its part {name} is not valid XML: {error!s:.120}") from None


def is_hidden(shape: etree._Element) -> bool:
    """Return whether the author has hidden a box, a picture or a group on a slide or a sheet."""
    about = shape.find("*/{*}cNvPr")
    return about is not None and about.get("hidden") in ("1", "true")
