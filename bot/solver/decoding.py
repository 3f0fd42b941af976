"""A file's bytes as text, however an editor or a spreadsheet saved them."""

import codecs
import re

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
SIGNATURES = {
    b"PK\x03\x04": "a workbook (.xlsx, .ods) or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file (.xls, .doc)",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich-text document",
    b"SQLite format 3\x00": "an SQLite database",
}
ADVICE = "Save it as CSV or plain text, in UTF-8."
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def decode(content: bytes) -> str:
    """Return the text with `\\n` line ends. Raises `ValueError`, in plain words, if it is none."""
    for signature, kind in SIGNATURES.items():
        if content.startswith(signature):
            raise ValueError(f"It is {kind}, not text. {ADVICE}")
    try:
        text = _text(content)
    except UnicodeDecodeError:
        raise ValueError(f"It is not text in an encoding that I know. {ADVICE}") from None
    # Files joined end to end have marks in the middle, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    if _CONTROL.search(text):
        raise ValueError(f"It holds binary data, not text. {ADVICE}")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _text(content: bytes) -> str:
    if encoding := _wide_encoding(content):
        return content.decode(encoding)
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252")


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in MARKS.items():
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte beside each line end, digit and Latin letter.
    sample = content[:4096].rstrip(b"\x00")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 32 and max(even, odd) > 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None
