PYTHON ?= python3
BIN := .venv/bin
# Only changing or checking the page needs Node. Without it, their tests skip.
NODE := $(if $(shell command -v npm),node_modules/.package-lock.json)
# The system's SQLite comes second, and lends only the newer symbols that Python links.
OLD_SQLITE = LD_PRELOAD="$(CURDIR)/.venv/oldest/sqlite/lib/libsqlite3.so.0 $(shell ldconfig -p | awk '/libsqlite3.so.0/ {print $$NF; exit}')"

.PHONY: play test test-slow test-oldest test-newest coverage lint format bench screenshots schema page

play: .venv/.play
	@$(BIN)/mastermind-client --solo

test: .venv/.dev $(NODE)
	$(BIN)/pytest -q -n 3 -m "not slow"

test-slow: .venv/.dev $(NODE)
	$(BIN)/pytest -q -n 3 --dist loadgroup -m slow

# The product's dependencies at the lowest versions allowed, and then the tools that fit beside them.
test-oldest: .venv/.dev $(NODE)
	$(BIN)/uv venv -q --clear --python $(BIN)/python .venv/oldest
	$(BIN)/uv pip compile -q --python .venv/oldest --resolution lowest-direct -o .venv/oldest/pins pyproject.toml
	$(BIN)/uv pip install -q --python .venv/oldest --compile-bytecode -c .venv/oldest/pins -e ".[dev]"
	micromamba create -q -y -p "$(CURDIR)/.venv/oldest/sqlite" -c conda-forge --no-deps sqlite=3.26.0
	$(OLD_SQLITE) .venv/oldest/bin/python -c 'import sqlite3; assert sqlite3.sqlite_version == "3.26.0"'
	$(OLD_SQLITE) .venv/oldest/bin/pytest -q -n 3 -m "not slow"

test-newest: .venv/.dev $(NODE)
	rm -rf .venv/newest
	micromamba create -q -y -p "$(CURDIR)/.venv/newest" -c conda-forge python
	$(BIN)/uv pip install -q --python .venv/newest/bin/python --compile-bytecode -e ".[dev]"
	.venv/newest/bin/pytest -q -n 3 -m "not slow"

coverage: .venv/.dev $(NODE)
	$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest -q -n 2 -m "not slow" --timeout 600
	$(BIN)/coverage combine -q
	$(BIN)/coverage report

lint: .venv/.dev $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	npm run check

format: .venv/.dev $(NODE)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	npm run format
	npm run --silent build

bench: .venv/.dev
	$(BIN)/python -m benchmarks

screenshots: .venv/.dev
	$(BIN)/python -m tools.screenshots

page: $(NODE)
	npm run --silent build

schema: .venv/.dev $(NODE)
	$(BIN)/python -m tools.schema > docs/protocol.schema.json
	node tools/page_types.mjs > server/mastermind_server/web/model/messages.generated.ts

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	@touch $@ .venv/.play
