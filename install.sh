#!/usr/bin/env bash
# Builds hypergame, installs it and registers it as a Jupyter kernel. Needs no
# root, and runs on the bash 3.2 of macOS.
set -euo pipefail

usage() {
	cat <<'END'
Usage: ./install.sh [--lab [ARGUMENT...]]

Builds hypergame, puts it in $HYPERGAME_BIN (by default ~/.local/bin) and
registers it as a Jupyter kernel. Run it again to update.

  --lab   Then open JupyterLab on the notebooks. If there is none, first install
          a private one in ${XDG_DATA_HOME:-~/.local/share}/hypergame,
          with NumPy, pandas, NetworkX, SymPy and matplotlib.
          Further arguments go to `jupyter lab`, such as --no-browser.
END
}

say() { printf '==> %s\n' "$*"; }
have() { command -v "$1" >/dev/null 2>&1; }

die() {
	printf 'install.sh: %s\n' "$*" >&2
	exit 1
}

absolute() {
	case $1 in
	/*) printf '%s\n' "$1" ;;
	*) printf '%s\n' "$PWD/$1" ;;
	esac
}

checkout=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
bin=$(absolute "${HYPERGAME_BIN:-$HOME/.local/bin}")
private=$(absolute "${XDG_DATA_HOME:-$HOME/.local/share}/hypergame/jupyter")
complete=$private/.complete # written last, so that a half-finished attempt shows

install_kernel() {
	local needed cure staged=$bin/.hypergame.$$
	needed=$(sed -n 's/^go //p' "$checkout/go.mod")
	cure="Install Go $needed or later from https://go.dev/dl/ (or with 'brew install go', or 'conda install -c conda-forge go'), then run this again."
	have go || die "Go is missing. $cure"
	# From 1.21 on, Go fetches the version that go.mod asks for.
	(cd "$checkout" && go list -m >/dev/null) || die "This Go cannot build hypergame. $cure"

	say "Building $bin/hypergame"
	mkdir -p "$bin"
	# A rename replaces the program even while it is running.
	if ! (cd "$checkout" && CGO_ENABLED=0 go build -trimpath -o "$staged" ./kernel/cmd/hypergame); then
		rm -f "$staged"
		die "The build failed."
	fi
	mv -f "$staged" "$bin/hypergame"

	say "Registering the kernel with Jupyter"
	"$bin/hypergame" install
	case :$PATH: in
	*:"$bin":* | *:"$bin"/:*) ;;
	*) say "To use the hypergame command, add $bin to your PATH. Jupyter does not need that." ;;
	esac
}

has_lab() { "$1" lab --version >/dev/null 2>&1; }
has_widgets() { [[ $("$1" labextension list 2>&1) == *@jupyter-widgets/jupyterlab-manager* ]]; }

libraries=(numpy pandas networkx sympy matplotlib)
has_libraries() { "$1" -c 'import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))' "${libraries[@]}"; }

create_with() {
	case $1 in
	python3) python3 -m venv "$private" && "$private/bin/python" -m pip install --quiet jupyterlab jupyterlab_widgets "${libraries[@]}" ;;
	# With --quiet, micromamba would not say why it failed.
	*) "$1" create --yes --prefix "$private" --override-channels --channel conda-forge \
		jupyterlab jupyterlab_widgets "${libraries[@]/matplotlib/matplotlib-base}" >/dev/null ;;
	esac
}

install_jupyter() {
	local tool
	mkdir -p "$(dirname "$private")"
	for tool in micromamba mamba conda python3; do
		have "$tool" || continue
		say "Installing a private JupyterLab in $private with $tool; this can take a few minutes"
		rm -rf "$private"
		if create_with "$tool" && PATH=$private/bin:$PATH has_lab "$private/bin/jupyter"; then
			touch "$complete"
			return
		fi
		say "That did not work with $tool"
		rm -rf "$private"
	done
	die "Could not install JupyterLab. That takes a network connection and one of micromamba, mamba, conda, or python3 with venv (python3-venv on Debian and Ubuntu). The kernel itself is installed."
}

open_lab() {
	if have jupyter && has_lab jupyter; then
		has_widgets jupyter || say "Your JupyterLab lacks the package jupyterlab_widgets, so interact will show no controls. Install it with pip or conda."
	else
		if ! { [ -e "$complete" ] && PATH=$private/bin:$PATH has_lab "$private/bin/jupyter"; }; then
			install_jupyter
		fi
		PATH=$private/bin:$PATH
		hash -r
		# An earlier version installed none. What the user has added there must stay.
		has_widgets jupyter || "$private/bin/python" -m pip install --quiet jupyterlab_widgets ||
			say "Could not install jupyterlab_widgets, so interact will show no controls."
		has_libraries "$private/bin/python" || "$private/bin/python" -m pip install --quiet "${libraries[@]}" ||
			say "Could not install ${libraries[*]}, so cells cannot import them."
	fi

	# Jupyter refuses an option that is given twice, so ours yield to the user's.
	local options=()
	case " $* " in *" --ip"[=\ ]* | *".ip"[=\ ]*) ;; *) options+=(--ip=127.0.0.1) ;; esac
	case " $* " in *".default_url"[=\ ]*) ;; *) options+=(--LabApp.default_url=/lab/tree/01-tour.ipynb) ;; esac
	if [ "$(id -u)" = 0 ]; then # as in many containers
		say "You are root, so notebooks will run as root"
		case " $* " in *" --allow-root "* | *".allow_root"[=\ ]*) ;; *) options+=(--allow-root) ;; esac
	fi

	say "Opening JupyterLab on $checkout/notebooks; Ctrl-C stops it"
	cd "$checkout/notebooks"
	exec jupyter lab ${options[@]+"${options[@]}"} "$@"
}

case ${1-} in
'')
	install_kernel
	say "Done. Choose the Hypergame kernel in Jupyter, or run ./install.sh --lab"
	;;
--lab)
	shift
	install_kernel
	open_lab "$@"
	;;
-h | --help) usage ;;
*)
	usage >&2
	exit 2
	;;
esac
