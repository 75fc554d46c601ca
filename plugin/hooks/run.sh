# Runs the hook of the installed limbic, which leaves its own place in <home>/hook/launch. Without limbic it does nothing.
home=${LIMBIC_HOME:-$HOME/.limbic}
settings=${CLAUDE_CONFIG_DIR:-$HOME/.claude}/settings.json

# Where `limbic install --write` has registered the hook as well, that one answers.
if [ -f "$settings" ] && grep -q 'limbic_tui[/\\]*hook[/\\]*entry\.py' "$settings"; then exit 0; fi

locate() {
  [ -f "$home/hook/launch" ] && { read -r version; read -r python; read -r entry; } <"$home/hook/launch" &&
    [ "$version" = 1 ] && [ -x "$python" ] && [ -f "$entry" ]
}
locate || { limbic brief --rebuild </dev/null >/dev/null && locate; } || exit 0
exec "$python" -I -S "$entry" "$home" claude
