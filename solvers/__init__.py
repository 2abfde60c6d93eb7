"""The driver, proofs, and the back ends that they run."""
