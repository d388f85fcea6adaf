PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-slow lint format bench screenshots schema

play: .venv/.play
	@$(BIN)/mastermind-client --solo

test: .venv/.dev
	$(BIN)/pytest -q -n 3 -m "not slow"

test-slow: .venv/.dev
	$(BIN)/pytest -q -n 2 -m slow

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

format: .venv/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: .venv/.dev
	$(BIN)/python -m benchmarks

screenshots: .venv/.dev
	$(BIN)/python -m tools.screenshots

schema: .venv/.dev
	$(BIN)/python -m tools.schema > docs/protocol.schema.json

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	@touch $@ .venv/.play
