PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check

run: .venv/app-installed
	$(BIN)/recognizer app

test: .venv/dev-installed
	$(BIN)/python -m pytest

check: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

.venv/app-installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/dev-installed: .venv/app-installed
	$(BIN)/python -m pip install --editable ".[dev,cluster]"
	touch $@
