#!/bin/sh
# Installs or upgrades this clone for veillee.service, with the drivers that its settings need.
#   sh deploy/install.sh [ENVIRONMENT [SETTINGS]]
set -eu
environment=${1:-/opt/veillee}
settings=${2:-/etc/veillee.env}

is_set() { grep -Eqs "^[[:space:]]*$1=[\"']?[^\"'[:space:]]" "$settings"; }
extras=
if is_set DATABASE_URL; then extras=postgresql; fi
if is_set REDIS_URL; then extras=${extras:+$extras,}redis; fi

[ -x "$environment/bin/pip" ] || python3 -m venv "$environment"
cd "$(dirname "$0")/.."
"$environment/bin/pip" install --prefer-binary ".${extras:+[$extras]}"
