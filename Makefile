PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test setup lint lint-extension

demo test setup:
	$(PYTHON) dev.py $@

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

lint-extension:
	npm --prefix extension install --no-audit --no-fund
	npm --prefix extension run check
