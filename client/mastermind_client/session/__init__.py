"""Runs the client, apart from its terminal.

`run` turns a plan into a flow, and there is a flow for each kind of seat. A flow talks to its front end
through `ui`, and the front end answers by calling the flow or one of the `commands`.
"""
