#!/usr/bin/env bash
# Installs what the tests need, then runs the linters and every test.
set -euo pipefail

usage() {
	cat <<'END'
Usage: ./test.sh [STAGE...]

Runs the stages named, or else all, and fails if any does:

  lint   gofmt, go vet, golangci-lint, shellcheck, ruff, mypy and tsc
  race   most tests in kernel/, with those that drive Jupyter, under the race detector
  test   all other tests, and the notebooks

It needs Go, a C compiler, and micromamba, mamba or conda, with which it installs
Jupyter, Python's libraries and the linters in .tools/. Chromium, pdflatex and
pdftotext come from PATH, or else from apt. So does Slurm, whose test needs root. With nothing but
Go, run `go test ./...` instead.
END
}

say() { printf '==> %s\n' "$*"; }
have() { command -v "$1" >/dev/null 2>&1; }

die() {
	printf 'test.sh: %s\n' "$*" >&2
	exit 1
}

# quietly COMMAND... shows a command's output only if it fails.
quietly() {
	local output
	output=$("$@" 2>&1) && return
	tail -n 30 <<<"$output" >&2
	return 1
}

cd -- "$(dirname -- "${BASH_SOURCE[0]}")"
tools=$PWD/.tools
packages=(
	python=3.14 jupytext=1.19 quarto=1.9
	jupyterlab=4.6 jupyterlab_widgets=3.0 nbconvert-core=7.17 papermill=2.7 jupyter_kernel_test=0.7
	numpy=2.5 pandas=3.0 networkx=3.7 sympy=1.14 matplotlib-base=3.11
	golangci-lint=2.12.2 shellcheck=0.11 ruff=0.16 mypy=1.20 typescript=5.9
)

install_packages() {
	local manager list=$tools/env/.packages # written last, so that a half-finished attempt shows
	[ "$(cat "$list" 2>/dev/null)" != "${packages[*]}" ] || return 0
	for manager in micromamba mamba conda; do
		have "$manager" || continue
		say "Installing Jupyter and the linters in .tools/ with $manager"
		rm -rf "$tools/env"
		quietly "$manager" create --yes --prefix "$tools/env" --override-channels --channel conda-forge "${packages[@]}" ||
			die "$manager failed."
		echo "${packages[*]}" >"$list"
		return
	done
	die "Jupyter and the linters come from conda-forge. Install micromamba, mamba or conda, then run this again."
}

have_browser() { [ -n "${CHROMIUM-}" ] || have chromium || have chromium-browser || have google-chrome || have chrome; }

# The test of Slurm starts its daemons in namespaces of its own.
can_isolate() { unshare --net --pid --mount-proc --kill-child true 2>/dev/null; }
have_slurm() { have sbatch && have slurmctld && have slurmd && have munged && have ip && have slurmdbd && have mariadbd && have my_print_defaults; }

install_programs() {
	local missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
	have_browser || missing+=(chromium fonts-dejavu-core)
	{ have pdflatex && kpsewhich pgf.sty >/dev/null; } || missing+=(texlive-latex-base texlive-pictures)
	have pdftotext || missing+=(poppler-utils)
	if ! have_slurm && can_isolate && have apt-get; then
		missing+=(slurmctld slurmd slurm-client munge iproute2 slurmdbd mariadb-server-core mariadb-client-core)
	fi
	[ ${#missing[@]} -gt 0 ] || return 0

	local cure="Install what Debian calls ${missing[*]}, then run this again. \$CHROMIUM may name a browser that is not on PATH."
	have apt-get || die "Some programs are missing. $cure"
	if [ "$(id -u)" != 0 ]; then
		sudo -n true 2>/dev/null || die "Some programs are missing, and apt needs root. $cure"
		apt=(sudo -n "${apt[@]}")
	fi
	say "Installing ${missing[*]} with apt"
	quietly "${apt[@]}" update || say "Trying with the lists that apt has"
	quietly "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" || die "apt failed. $cure"
}

# Go compiles while the rest downloads.
prepare() {
	local job jobs=() status=0
	mkdir -p "$tools"
	install_packages &
	jobs+=($!)
	install_programs &
	jobs+=($!)
	go build -tags jupyter ./... || status=1
	for job in "${jobs[@]}"; do
		wait "$job" || status=1
	done
	return $status
}

# each PATTERN COMMAND... runs a command on the project's files of that name, if there are any.
each() {
	find . -name '.?*' -prune -o -type f -name "$1" -exec "${@:2}" {} +
}

# check COMMAND... runs a command, and notes a failure for the end.
check() {
	local start=$SECONDS
	say "$1"
	"${@:2}" || failed+=("$1")
	say "$1 took $((SECONDS - start)) s"
}

formatted() { ! each '*.go' gofmt -d | grep ''; }

# python_source COMMAND... runs a command on the project's own Python. Test data
# and the programs that the benchmarks time are left out: they are written as users write them.
python_source() {
	find . -name '.?*' -prune -o -type f -name '*.py' ! -path '*/testdata/*' \
		\( ! -path './kernel/bench/*' -o -path './kernel/bench/baselines/*' \) -exec "$@" {} +
}

stage_lint() {
	check gofmt formatted
	check "go vet" go vet -tags jupyter ./...
	check golangci-lint golangci-lint run --allow-parallel-runners ./...
	check shellcheck each '*.sh' shellcheck .ci/run
	check ruff python_source ruff check --quiet --no-cache --select E4,E7,E9,F,B
	check mypy python_source mypy --strict --ignore-missing-imports --cache-dir "$tools/mypy"
	check tsc each '*.js' tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2022 --moduleDetection force
}

# Its many tests use one goroutine. Those of library/graphs run it on all cores.
serial=hypergame/kernel/internal/cell/arena

stage_race() {
	{ can_isolate && have_slurm; } ||
		say "SKIPPING the test with Slurm's daemons: it needs Linux, root, and slurmctld, slurmd, slurmdbd, sbatch, munged, ip and MariaDB"
	# shellcheck disable=SC2046 # a word for each package
	check "kernel tests" env CGO_ENABLED=1 go test -race -vet=off -tags jupyter $(go list -tags jupyter ./kernel/... | grep -v "$serial")
}

stage_test() {
	local others
	others="$(go list -tags jupyter ./... | grep -v /kernel/) $serial"
	# shellcheck disable=SC2086 # a word for each package
	check "other tests" go test -vet=off -tags jupyter $others
}

[ $# -gt 0 ] || set -- lint race test
for stage; do
	case $stage in
	lint | race | test) ;;
	-h | --help) usage && exit ;;
	*) usage >&2 && exit 2 ;;
	esac
done
have go || die "Go is missing; get it from https://go.dev/dl/"

# With the settings of install.sh and release.sh, their tests find all compiled.
GOFLAGS="$(go env GOFLAGS) -trimpath"
unset HYPERGAME_PYTHON # the tests use the libraries in .tools/
export GOFLAGS CGO_ENABLED=0 CONDA_PREFIX=$tools/env PATH=$tools/env/bin:$PATH
# A cache shared between clones would report the files of another.
export GOLANGCI_LINT_CACHE=$tools/golangci-lint

prepare
for script in "$tools"/env/etc/conda/activate.d/{deno_dom,quarto}.sh; do
	# shellcheck disable=SC1090 # they tell Quarto where its parts are
	. "$script"
done
say "Ready after $SECONDS s"
failed=()
for stage; do
	"stage_$stage"
done
[ ${#failed[@]} = 0 ] || die "Failed: $(printf '%s; ' "${failed[@]}")see above."
say "All passed in $SECONDS s"
