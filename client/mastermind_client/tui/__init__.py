"""The full-screen board. Other people's text is always wrapped in `Text`, so it is never markup."""
