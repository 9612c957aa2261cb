"""Rich output and help, as IPython gives them."""

from __future__ import annotations

import base64
import contextlib
import io
import weakref
from typing import Any

from .conversation import ask, operation
from .data import loaded

MAX_TEXT = 100_000  # characters of a repr

FORMS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}

# The figures that the running cell has displayed, and that its end need not show again.
shown: weakref.WeakSet[Any] = weakref.WeakSet()


def call_own(value: Any, method: str, **keywords: Any) -> Any:
    "What a method of the value's class gives, without any metadata, or None."
    if not callable(getattr(type(value), method, None)):
        return None
    try:
        result = getattr(value, method)(**keywords)
    except NotImplementedError:
        return None
    return result[0] if isinstance(result, tuple) else result


@operation
def display(value: Any) -> tuple[tuple[str, Any], ...]:
    "Pairs of a MIME type and its text, or for a picture its bytes."
    text = repr(value)
    forms = {"text/plain": text[:MAX_TEXT] + "…" * (len(text) > MAX_TEXT)}
    forms.update(call_own(value, "_repr_mimebundle_", include=None, exclude=None) or {})
    found: dict[str, Any] = {kind: forms.get(kind) or call_own(value, method) for kind, method in FORMS.items()}
    for kind in ("image/png", "image/jpeg"):
        if isinstance(found[kind], str):
            found[kind] = base64.b64decode(found[kind])
    if isinstance(value, loaded("matplotlib.figure", "Figure")):
        picture = io.BytesIO()
        value.savefig(picture, format="png", bbox_inches="tight")
        found["image/png"] = picture.getvalue()
        shown.add(value)
    found["text/plain"] = forms["text/plain"]
    return tuple((kind, form) for kind, form in found.items() if isinstance(form, (str, bytes)))


def show(value: Any) -> None:
    ask("display", display(value))


@operation
def attributes(value: Any) -> tuple[str, ...]:
    return tuple(dir(value))


@operation
def parameters(function: Any) -> tuple[str, ...]:
    "Those that can be given by name."
    import inspect

    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return ()
    return tuple(p.name for p in found if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY))


@operation
def help_(value: Any, with_source: bool) -> str:
    import inspect

    if with_source:
        with contextlib.suppress(TypeError, OSError):
            return inspect.getsource(value)
    heading = type(value).__name__
    if inspect.ismodule(value):
        heading = "module " + value.__name__
    elif callable(value):
        heading = getattr(value, "__name__", heading)
        with contextlib.suppress(TypeError, ValueError):
            heading += str(inspect.signature(value))
    return f"{heading}\n\n{inspect.getdoc(value) or ''}".strip()
