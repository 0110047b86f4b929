PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
COMPILE := $(BIN)/python -m compileall -q pipeline
SYSTEM := PYTHON=$(PYTHON) sh scripts/system-packages

.PHONY: build test lint serve bench

build: .venv/.runtime
	@$(SYSTEM) pdf
	$(BIN)/playaid build

test: .venv/.dev
	@$(SYSTEM) pdf tests
	$(BIN)/pytest -n auto --dist loadgroup

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

serve: .venv/.runtime
	$(BIN)/playaid serve

bench: .venv/.dev
	@$(SYSTEM) pdf
	$(BIN)/python -m benchmarks.speed

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "playaid needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	@$(SYSTEM) venv
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing playaid into .venv"
	@$(INSTALL) -e .
	@$(COMPILE)
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing playaid and its development tools into .venv"
	@$(INSTALL) -e '.[dev]'
	@$(COMPILE)
	@touch $@ .venv/.runtime
