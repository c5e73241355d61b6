"""The form fields of a PDF that is not to be trusted."""

import io
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pypdf

from ..engine import limits
from ..rules.errors import AthasError
from .columns import spelling

_INSTEAD = "Bring the PDF that D&D Beyond exports, or the fillable sheet saved and not printed"
_MOST_LETTERS = 300_000
# pypdf remarks on every flaw that it works around, which a notebook would print.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class _PastLimit(BaseException):
    """Stops the reading of a PDF that has passed a limit.

    Not an `Exception`, which pypdf would take for damage and try to work around.
    """


class _TimedFile(io.BytesIO):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._deadline = time.thread_time() + limits.PDF_SECONDS

    def seek(self, *place: int) -> int:
        if time.thread_time() > self._deadline:
            raise _PastLimit(f"takes more than {limits.PDF_SECONDS} seconds to read")
        return super().seek(*place)


def pdf_fields(data: bytes, file: str) -> dict[str, str]:
    """Return the filled-in fields, by name without case or spaces. A ticked box holds "yes"."""
    with _as_refusals(file):
        reader = pypdf.PdfReader(_TimedFile(data))
        if len(reader.pages) > limits.PDF_PAGES:
            raise _PastLimit(f"has more than {limits.PDF_PAGES} pages")
        # D&D Beyond's file lists no form, so the fields are found on its pages.
        widgets = [widget for page in reader.pages for widget in _inner(page, "/Annots") or ()]
        if len(widgets) > limits.PDF_FIELDS:
            raise _PastLimit(f"has more than {limits.PDF_FIELDS:,} fields")
        fields = [field for widget in widgets if (field := _field(widget.get_object()))]
        if sum(len(value) for _, value in fields) > _MOST_LETTERS:
            raise _PastLimit(f"has more than {_MOST_LETTERS:,} letters in its fields")
        has_text = any(_inner(_inner(page, "/Resources"), "/Font") for page in reader.pages)
    if filled := {name: value for name, value in reversed(fields) if value}:
        return filled
    if fields:
        raise AthasError(f"{file} is a form with nothing filled in. Save it, and choose it again.")
    what = "a flattened PDF, with no form fields" if has_text else "a scan or a picture"
    raise AthasError(f"{file} is {what}. {_INSTEAD}; or type the figures into a roster.")


def _inner(holder: Any, key: str) -> Any:
    return holder[key] if isinstance(holder, dict) and key in holder else None


def _field(widget: Any) -> tuple[str, str] | None:
    """Return a form widget's name and text.

    A field that shows in two places keeps its name and value in a parent.
    """
    field = widget if _inner(widget, "/T") else _inner(widget, "/Parent")
    if _inner(widget, "/Subtype") != "/Widget" or not (name := _inner(field, "/T")):
        return None
    value = _inner(field, "/V")
    if isinstance(value, pypdf.generic.NameObject):
        value = "" if value == "/Off" else "yes"
    elif isinstance(value, pypdf.generic.StreamObject):
        value = pypdf.generic.create_string_object(value.get_data())
    text = str(value) if isinstance(value, str | int | float) else ""
    return spelling(str(name)), text[: limits.NOTE_LETTERS].strip()


@contextmanager
def _as_refusals(file: str) -> Iterator[None]:
    kinds = ("zlib", "lzw", "run_length", "brotli", "ascii85")
    most = {f"{kind}_maximum_output_length": limits.PDF_STREAM_BYTES for kind in kinds}
    try:
        with pypdf.apply_configuration(None, **most):
            yield
    except _PastLimit as error:
        raise AthasError(f"{file} {error}, which no character sheet does.") from None
    except pypdf.errors.LimitReachedError:
        raise AthasError(f"{file} unpacks to more than a character sheet does.") from None
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise AthasError(f"{file} is encrypted. Save a copy with no password.") from None
    except Exception as error:  # pypdf fails in many ways on a damaged file.
        raise AthasError(f"{file} is a damaged PDF. Export or save it again.") from error
