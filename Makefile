PYTHON ?= python3
BIN := .venv/bin
# sentence-transformers needs torch. On Linux, PyPI's usual build brings gigabytes of CUDA that the referee never uses.
TORCH := torch==2.13.0
CPU_INDEX := https://download.pytorch.org/whl/cpu
LACKS_WORDNET := $(BIN)/python -c 'from referee.knowledge.wordnet_corpus import find_copy; raise SystemExit(bool(find_copy()))'

.PHONY: play host test setup environment wordnet browser bench llm-check

# A game starts even if something could not be fetched: the referee says what is missing, and plays without it.
play: environment wordnet
	-@$(BIN)/referee setup
	@$(BIN)/referee

host: environment wordnet
	-@$(BIN)/referee setup
	@$(BIN)/referee host

setup: environment wordnet
	@$(BIN)/referee setup

test: setup .venv/has-dev browser
	$(BIN)/referee setup --speech
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 3 --dist worksteal

bench: setup .venv/has-dev
	$(BIN)/python -m tools.bench
	$(BIN)/python -m tools.kill_games

# Needs an LLM server that is already running; see docs/llm.md.
llm-check: setup
	$(BIN)/python -m tools.llm_check --llm "$(MODEL)" --llm-url "$(URL)" $(CASES)

environment: .venv/has-referee

.venv/has-torch:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "referee needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	@echo "[1/3] Making the Python environment in .venv, with torch for the CPU (about 200 MB to download)."
	$(PYTHON) -m venv .venv
	@# The CPU build: from a wheel that pip already knows of, or else from PyTorch's own index.
	-@[ "$$(uname)" != Linux ] || $(BIN)/pip install --no-deps "$(TORCH)+cpu" 2>/dev/null \
		|| $(BIN)/pip install --no-deps --retries 1 --index-url $(CPU_INDEX) $(TORCH)
	$(BIN)/pip install $(TORCH)
	@touch $@

.venv/has-referee: .venv/has-torch pyproject.toml
	@echo "[2/3] Installing referee and its libraries (about 150 MB to download the first time)."
	$(BIN)/pip install --editable .
	@$(BIN)/python -m compileall -q referee
	@echo "[3/3] Next come WordNet and the models."
	@touch $@

.venv/has-dev: .venv/has-referee
	$(BIN)/pip install --editable '.[dev]'
	@touch $@

# Debian's WordNet, where it can be installed unasked. Elsewhere `referee setup` downloads NLTK's.
wordnet: environment
	@if [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null && [ ! -f /usr/share/wordnet/index.sense ] && $(LACKS_WORDNET); then \
		echo "Installing WordNet from the system's packages (about 10 MB to download)."; \
		apt-get update -qq; apt-get install -y -qq wordnet-base wordnet-sense-index || true; \
	fi

# For the tests of the phones: the system's Chromium where it can be had, or else Playwright's.
browser: .venv/has-dev
	@if command -v chromium >/dev/null || command -v chromium-browser >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && [ -f /etc/debian_version ] && ! grep -qi ubuntu /etc/os-release; then \
		echo "Installing Chromium from the system's packages (about 150 MB to download)."; \
		apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core; \
	else $(BIN)/playwright install chromium; fi
