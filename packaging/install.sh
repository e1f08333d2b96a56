#!/bin/sh
# Installs the game for this user, and adds it to the desktop's menu. It also runs from this folder as it is.
set -eu
cd "$(dirname "$0")"
data=${XDG_DATA_HOME:-$HOME/.local/share}
install -D microrogue "$HOME/.local/bin/microrogue"
install -D -m 644 microrogue.png "$data/icons/hicolor/256x256/apps/microrogue.png"
mkdir -p "$data/applications"
# The menu's own path may lack ~/.local/bin.
{ grep -v '^Exec=' microrogue.desktop; printf '%s\n' 'Exec=sh -c "exec ~/.local/bin/microrogue"'; } >"$data/applications/microrogue.desktop"
