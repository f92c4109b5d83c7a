"""The cookie that signing in sets and the guard reads."""

COOKIE = "kith_session"
