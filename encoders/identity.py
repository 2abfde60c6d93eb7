"""What tells one version's formulas from another's."""

import hashlib
from importlib.metadata import version
from pathlib import Path


def made_by() -> dict[str, str]:
    """For a certificate. The checksum of the encoders' source changes even between two releases with one number."""
    digest = hashlib.sha256()
    top = Path(__file__).parent.parent
    for folder in ("encoders", "solvers/engines"):
        for path in sorted((top / folder).rglob("*.py")):
            digest.update(path.read_bytes())
    return {"solekey": version("solekey"), "encoders": digest.hexdigest()[:16], "z3-solver": version("z3-solver")}
