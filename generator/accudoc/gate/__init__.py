"""`accudoc check`: tolerances, claims, regressions and coverage."""
