"""Runs the full-screen client. Other people's text is always wrapped in `Text`, so it is never markup."""
