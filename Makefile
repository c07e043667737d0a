# Needs only Python 3.11 or later. For example: make run CORES=4 ARGS="--configfile mine.yaml"
PYTHON ?= python3
CORES ?= all
BIN := .venv/bin

.PHONY: run test lint benchmark

run: .venv/run
	@$(BIN)/python -m wordstrata.study.syntax $(ARGS)
	@$(BIN)/snakemake $(ARGS) --cores $(CORES)

test: .venv/test
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

# The page's scripts are checked with Node, which nothing else needs.
lint: .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint
	npx --yes @biomejs/biome@2.6.12 ci
	npx --yes --package typescript@7.1.2 tsc --project workflow/wordstrata/explorer/assets

benchmark: .venv/peers
	$(BIN)/python tests/benchmarks/run.py $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run: pyproject.toml envs/pins.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint envs/pins.txt --editable ".[slurm]"
	@touch $@

# NeuroX pins old versions of libraries that we have already.
.venv/peers: .venv/test
	$(BIN)/python -m pip install --quiet --no-deps neurox==1.0.9 minicons==0.3.39 wonderwords==3.0.1
	@touch $@

.venv/test .venv/lint: .venv/run
	$(BIN)/python -m pip install --quiet --constraint envs/pins.txt --editable ".[$(@F)]"
	@touch $@
