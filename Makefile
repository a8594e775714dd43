PYTHON ?= python3
BIN := .venv/bin
# Compiling every library takes longer than installing them, and little of that code is ever imported. So they are
# installed as they come, and Python keeps what it compiles on the way.
INSTALL := $(BIN)/pip install --no-compile --prefer-binary --quiet
unexport PYTHONDONTWRITEBYTECODE
COMPILE := $(BIN)/python -m tools.compile_libraries && touch .venv/has-bytecode
CPU_INDEX := https://download.pytorch.org/whl/cpu
LACKS_WORDNET := $(BIN)/python -c 'from referee.knowledge.wordnet_corpus import find_copy; raise SystemExit(bool(find_copy()))'

.PHONY: play host first-game test setup environment wordnet browser bench llm-check

play: first-game
	@$(BIN)/referee

host: first-game
	@$(BIN)/referee host

# A game starts even if something could not be fetched: the referee says what is missing, and plays without it.
first-game: environment wordnet
	-@$(BIN)/referee setup --quick
	@[ -f .venv/has-bytecode ] || (nice $(COMPILE)) </dev/null >/dev/null 2>&1 &

setup: environment wordnet .venv/has-bytecode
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

# On Linux, PyPI's torch brings gigabytes of CUDA that the referee never uses. So a build for the CPU comes first: the
# tested one if pip already knows of its wheel, or else whichever suits this Python on PyTorch's own index.
.venv/has-torch:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "referee needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	@echo "[1/3] Making the Python environment in .venv (on Linux, with about 200 MB of torch to download)."
	@$(PYTHON) -m venv .venv
	@[ "$$(uname)" != Linux ] || $(INSTALL) --no-deps "torch==2.13.0+cpu" 2>/dev/null \
		|| $(INSTALL) --no-deps --retries 1 --index-url $(CPU_INDEX) "torch>=2.6,<3" \
		|| echo "No torch for the CPU could be had, so the usual one is taken. It is several gigabytes."
	@touch $@

.venv/has-referee: .venv/has-torch pyproject.toml
	@echo "[2/3] Installing referee and its libraries (about 300 MB to download the first time)."
	@$(INSTALL) --editable .
	@echo "[3/3] Next come WordNet and the indexes."
	@touch $@

.venv/has-bytecode: .venv/has-referee
	@echo "Compiling the code that the referee uses."
	@$(COMPILE)

.venv/has-dev: .venv/has-referee
	$(INSTALL) --editable '.[dev]'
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
