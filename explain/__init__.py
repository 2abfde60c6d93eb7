"""Why a puzzle has the outcome that it has: findings and steps, never sentences."""
