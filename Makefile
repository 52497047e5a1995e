PYTHON ?= python3
BIN := .venv/bin
PINS := -c constraints.txt
BENCHMARKS ?= dice process release languages upkeep neighbours long_session journal maps timers skirmish

.PHONY: demo run check test quick lint translations untranslated bench fuzz

demo: .venv/has-demo
	$(BIN)/fatekeeper demo $(ARGS)

run: .venv/has-bot
	$(BIN)/fatekeeper run

check: .venv/has-bot
	$(BIN)/fatekeeper check

test: .venv/has-dev
	$(BIN)/pytest -n auto $(ARGS)

quick: .venv/has-dev
	$(BIN)/pytest -n auto -m "not slow" $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tests.translations check

translations: .venv/has-dev
	$(BIN)/python -m tests.translations update $(ARGS)

untranslated: .venv/has-dev
	$(BIN)/python -m tests.translations untranslated $(ARGS)

bench: .venv/has-bench
	set -e; for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name $(ARGS); done

fuzz: .venv/has-fuzz
	$(BIN)/python -m tests.fuzz_dice -max_total_time=600 $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-bot: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check $(PINS) -e .
	touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check $(PINS) -e '.[$*]'
	touch $@
