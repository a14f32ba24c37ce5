#!/bin/sh
# Installs Firefox, WebKit and their drivers if they are missing, or says how to.
set -eu

have() { command -v "$1" >/dev/null; }

missing=""
have firefox-esr || have firefox || missing="$missing firefox-esr"
have WebKitWebDriver || missing="$missing webkit2gtk-driver"
have xvfb-run || missing="$missing xvfb"
have xauth || missing="$missing xauth"
if [ -n "$missing" ]; then
    have apt-get || { echo "Please install:$missing" >&2; exit 1; }
    echo "Installing:$missing"
    as_root=""
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
fi

# Debian has no package of Firefox's driver.
if ! have geckodriver; then
    have micromamba || { echo "Please put geckodriver on the PATH, or micromamba to install it." >&2; exit 1; }
    micromamba create --yes --quiet --prefix "$PWD/.venv/geckodriver" --channel conda-forge geckodriver
fi
