# `make test BIN=DIR` uses the environment whose programs are in DIR, and installs nothing.
PYTHON ?= python3
BIN ?= .venv/bin
SHARED ?= ../shared
# The sections of the score that `make test` holds to, where $(SHARED) exists. The others decide
# a whole corpus, which takes minutes each.
GATE ?= examples formulas heavy
# For example: make bench BENCH="--ten-times no"
BENCH ?=

ifeq ($(BIN),.venv/bin)
RUNTIME := .venv/.runtime
DEVELOPMENT := .venv/.development
endif
SCORE = $(BIN)/python $(SHARED)/score --command $(BIN)/precheck

.PHONY: demo test lint score bench site check clean

demo: $(RUNTIME)
	$(BIN)/precheck check library

test: lint
	$(BIN)/pytest
	$(BIN)/precheck check library
ifneq ($(wildcard $(SHARED)/score),)
	$(SCORE) --gate $(GATE)
endif

lint: $(DEVELOPMENT)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

score: $(RUNTIME)
	$(SCORE)

bench: $(RUNTIME) build/peers/.installed
	$(BIN)/python -m benchmarks --shared $(SHARED) --peers build/peers/bin/python $(BENCH)

site: $(RUNTIME)
	$(BIN)/precheck site library --out build/site

# Installs the built wheel afresh, and runs it from another directory.
check: $(DEVELOPMENT)
	rm -rf build/wheel
	$(BIN)/python -m build --outdir build/wheel
	$(PYTHON) -m venv build/wheel/venv
	build/wheel/venv/bin/pip install -q build/wheel/*.whl
	cd build/wheel && venv/bin/precheck check --no-cache ../../library

clean:
	rm -rf .venv build dist

.venv/.runtime: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install -q --disable-pip-version-check -e .
	touch $@

.venv/.development: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install -q --disable-pip-version-check -e '.[dev]'
	touch $@ .venv/.runtime

build/peers/.installed:
	$(PYTHON) -m venv build/peers
	build/peers/bin/pip install -q --disable-pip-version-check math-verify
	touch $@
