"""JSON that is safe to print, whatever its strings hold."""

from solekey.formats.phrases import CONTROLS


def json_text(value: object) -> str:
    # Imported here, since they are slow to load and most commands print no JSON.
    import json

    import orjson

    try:
        text = orjson.dumps(value).decode()
    except orjson.JSONEncodeError:
        # A file's name that is not UTF-8 reaches Python as lone surrogates, which only escapes can write.
        return json.dumps(value, separators=(",", ":"))
    # JSON itself escapes only the control codes of ASCII.
    return text if text.isascii() else CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
