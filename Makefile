PYTHON ?= python3
# The release that the tests and benchmarks are run with.
TORCH ?= torch==2.13.0
BIN := .venv/bin

.PHONY: run test lint

run: .venv/.base
	$(BIN)/citectx check examples/manuscript/paper.tex --papers examples/papers --html out/report.html

test: .venv/.all
	$(BIN)/pytest -q

lint: .venv/.all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.base: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/.all: setup.cfg | $(BIN)/python
	$(BIN)/python -m pip install -q $(TORCH) -e ".[paperformer,experiments,ray,dev]"
	touch $@ .venv/.base
