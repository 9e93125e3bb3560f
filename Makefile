PYTHON ?= python3
BIN := .venv/bin
BENCH := build/bench/bin/python benchmarks

.PHONY: demo test lint setup lock bench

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

# TAU names a folder of recorded conversations: see docs/benchmarks.md.
bench: build/bench/installed build/invariant/installed
	$(BENCH)/guard_check.py
	$(BENCH)/history.py build/invariant/bin/python
	$(BENCH)/unknown_facts.py
	$(BENCH)/kinds.py --megabytes 10
	$(BENCH)/ledger.py
	$(BENCH)/langgraph_step.py
	$(BENCH)/interfaces.py
	$(BENCH)/loading.py
	$(BENCH)/commands.py
	$(BENCH)/editor.py
	$(BENCH)/replay.py $(TAU)
	$(BENCH)/review_speed.py

build/bench/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install -q -c requirements.lock -e ".[langgraph,mcp,lsp,postgres]" \
		langgraph-checkpoint-sqlite cedarpy regopy pylint
	touch $@

# Apart, since it pins old libraries.
build/invariant/installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install -q invariant-ai==0.3.5
	touch $@

# Pins the newest releases that pyproject.toml allows. Torch stays put, and brings its own dependencies.
lock:
	$(PYTHON) -m venv --clear build/lock
	build/lock/bin/pip install -q torch==2.13.0 ".[dev]"
	build/lock/bin/pip freeze --exclude guardagent | grep -viE '^(nvidia|cuda|triton)' \
		| sed -E 's/^torch[ =].*/torch==2.13.0/' > requirements.lock
