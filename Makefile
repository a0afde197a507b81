PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

.PHONY: run bundle test lint bench torture pictures cad hardware test-pi test-pico

# Options go in ARGS, as in: make run ARGS="--build solo"
run: $(VENV)/has-product
	$(BIN)/companion run $(ARGS)

# It needs Debian, and the internet.
bundle: $(VENV)/has-test
	$(BIN)/python -m tools.bundle

test: $(VENV)/has-test
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: $(VENV)/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-test
	$(BIN)/python -m tools.bench $(ARGS)

SEED ?= 1
torture: $(VENV)/has-test
	TORTURE=long TORTURE_SEED=$(SEED) $(BIN)/python -m pytest -n auto --hypothesis-seed=$(SEED) tests/torture $(ARGS)

# Emulated machines, which take some minutes each. Each `build` says what it needs.
test-pico: $(VENV)/has-test
	tools/rigs/pico/build
	$(BIN)/python -m tools.rigs.pico $(ARGS)

test-pi: $(VENV)/has-test
	tools/rigs/pico/build
	tools/rigs/pi/build
	$(BIN)/python -m tools.rigs.pi $(ARGS)

pictures: $(VENV)/has-test
	$(BIN)/python -m tools.pictures $(ARGS)

cad: $(VENV)/has-cad

hardware: $(VENV)/has-cad
	$(BIN)/python hardware/generate.py $(ARGS)

# Debian's Python can make a venv but, without python3-venv, not put pip in it.
$(VENV)/has-pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV) || { $(PYTHON) -m venv --clear --without-pip $(VENV) && $(PYTHON) -m pip --python $(BIN)/python install --quiet pip; }
	@touch $@

$(VENV)/has-product: pyproject.toml $(VENV)/has-pip
	$(INSTALL) .
	@touch $@

$(VENV)/has-test: pyproject.toml $(VENV)/has-pip
	$(INSTALL) '.[test]'
	@touch $@

$(VENV)/has-cad: pyproject.toml $(VENV)/has-pip
	$(INSTALL) '.[cad]'
	@touch $@

$(VENV)/has-lint: pyproject.toml $(VENV)/has-pip
	$(INSTALL) '.[test,lint]'
	@touch $@
