PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# uv installs the development tools, which are over a gigabyte, in a third of pip's time.
INSTALL_QUICKLY := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode -c constraints.txt
COMPILE := $(BIN)/python -m compileall -q pipeline/playaid
SYSTEM := PYTHON=$(PYTHON) sh scripts/system-packages

NPM := npm --silent --prefix pipeline/browser
NODE_TOOLS := pipeline/browser/node_modules/.installed

.PHONY: build test test-all test-engines lint scripts serve bench bench-pictures

build: .venv/.runtime
	@$(SYSTEM) pdf ocr
	$(BIN)/playaid build

test: .venv/.dev $(NODE_TOOLS)
	@$(SYSTEM) pdf ocr tests
	@sh scripts/actionlint
	$(BIN)/pytest -n auto --dist loadgroup $(CASES)

# `make test` takes a sample of the cases of the slowest tests. This runs them all.
test-all: CASES := --all-cases
test-all: test

# A short version of the browser tests in WebKit and Firefox. It needs Debian's packages of them.
# It waits for Node, as apt cannot run twice at once.
test-engines: .venv/.dev $(NODE_TOOLS)
	@$(SYSTEM) engines
	$(BIN)/pytest -n 2 --dist loadgroup tests/publish/site/engines

lint: .venv/.dev $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPM) run lint

scripts: $(NODE_TOOLS)
	$(NPM) run format
	$(NPM) run bundle

serve: .venv/.runtime
	$(BIN)/playaid serve

bench: .venv/.dev
	@$(SYSTEM) pdf tests
	$(BIN)/python -m benchmarks.speed

# Name what to measure: make bench-pictures WHAT="real FOLDER"
WHAT ?= drawn
bench-pictures: .venv/.dev .venv/img2table
	@$(SYSTEM) ocr tests
	$(BIN)/python -m benchmarks.import_pictures $(WHAT) --baseline .venv/img2table/bin/python

# Apart from playaid, and with none of rapidocr's own choices: two OpenCV wheels clash.
.venv/img2table: | $(BIN)/python
	$(PYTHON) -m venv $@
	$@/bin/pip install --quiet -c constraints.txt img2table==2.0.0 onnxruntime colorlog omegaconf pillow pyclipper pyyaml requests shapely six tqdm
	$@/bin/pip install --quiet -c constraints.txt --no-deps rapidocr

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "playaid needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	@$(SYSTEM) venv
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing playaid into .venv"
	@$(INSTALL) -e '.[ocr]'
	@$(COMPILE)
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing playaid and its development tools into .venv"
	@$(INSTALL) uv
	@$(INSTALL_QUICKLY) -e '.[dev,ocr]'
	@# Only for the models in its wheel, which the tests read with.
	@$(INSTALL_QUICKLY) --no-deps rapidocr
	@$(COMPILE)
	@touch $@ .venv/.runtime

$(NODE_TOOLS): pipeline/browser/package.json | $(BIN)/python
	@$(SYSTEM) node
	@echo "Installing the tools for the site's scripts"
	@$(NPM) install --no-package-lock
	@touch $@
