PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint setup lock

demo: setup
	$(BIN)/guardagent run peanuts

test: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c requirements.lock -e ".[dev]"
	touch $@

# Pins the newest releases that pyproject.toml allows. Torch stays put, and brings its own dependencies.
lock:
	$(PYTHON) -m venv --clear build/lock
	build/lock/bin/pip install -q torch==2.13.0 ".[dev]"
	build/lock/bin/pip freeze --exclude guardagent | grep -viE '^(nvidia|cuda|triton)' \
		| sed -E 's/^torch[ =].*/torch==2.13.0/' > requirements.lock
