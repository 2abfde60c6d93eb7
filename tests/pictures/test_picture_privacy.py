import os

from conftest import PUZZLES, shell


def test_reading_a_picture_leaves_no_trace_of_telemetry(tmp_path):
    """With its telemetry on, onnxruntime keeps a session, an identifier and a queue of events in these folders."""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    environment |= dict.fromkeys(("HOME", "TMPDIR", "XDG_CACHE_HOME"), str(tmp_path))
    assert shell(PUZZLES / "photo.jpg", env=environment).returncode == 0
    assert list(tmp_path.iterdir()) == []
