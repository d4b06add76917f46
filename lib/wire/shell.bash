# nav-pilot's BASH_ENV: it masks the output of Copilot CLI's shell tool at its source.
# Every bash that the client starts reads it, so all others must be left as they are.
# Written for bash 3.2. The lines above define the names that begin with __np_.

# The shell tool runs bash -c with nothing on stdin. Hooks and MCP servers get a
# pipe, and what they start in turn is known by its variables. In doubt, mask.
if [[ -n ${BASH_EXECUTION_STRING-} && ! -t 0 && ! -p /dev/stdin && ! -S /dev/stdin && ! -f /dev/stdin &&
	-z ${COPILOT_HOOK_DIR-} && (-n ${COPILOT_CLI-} || -z ${COPILOT_AGENT_SESSION_ID-}) ]]; then
	eval "$__np_restore"
	# The filter starts the command, so the command cannot run without it.
	shopt -s execfail
	set +e
	exec "${__np_filter[@]}" -- "$BASH" --norc --noprofile -c "$BASH_EXECUTION_STRING" "$0" ${1+"$@"}
	echo "nav-pilot did not run this command, because np-hook-redact cannot start and its output could not be masked." \
		"Stop and tell the user to reinstall nav-pilot and start it again." >&2
	exit 126
fi

# Bash expands the value of BASH_ENV as if it stood between double quotes.
eval "__np_user_file=\"$__np_user_file\""
unset __np_filter __np_restore
if [[ -e $__np_user_file ]]; then
	# Without a slash, the name would be looked up in PATH.
	[[ $__np_user_file == */* ]] || __np_user_file=./$__np_user_file
	. "$__np_user_file"
fi
unset __np_user_file
