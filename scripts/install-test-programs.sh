#!/bin/sh
# The tests drive a real Redis, nginx and Chromium. Install those that are missing, or say how to.
set -eu
PATH="$PATH:/usr/sbin:/sbin"

have() {
    for program in "$@"; do command -v "$program" >/dev/null && return 0; done
    return 1
}

missing=""
have redis-server || missing="$missing redis-server"
have nginx || missing="$missing nginx-light"
have "${CHROMIUM:-chromium-headless-shell}" chromium chromium-browser google-chrome || missing="$missing chromium"
have systemd-analyze || missing="$missing systemd"
have git || missing="$missing git"
if ! fc-list :lang=ja 2>/dev/null | grep -q .; then missing="$missing fontconfig fonts-noto-cjk"; fi
[ -n "$missing" ] || exit 0

if ! have apt-get; then
    echo "The tests need these programs; please install them:$missing" >&2
    exit 1
fi
echo "Installing for the tests:$missing"
as_root=""
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
if apt-cache show chromium-headless-shell >/dev/null 2>&1; then
    missing=$(echo "$missing" | sed s/chromium/chromium-headless-shell/)
fi
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
