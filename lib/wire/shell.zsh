# nav-pilot's .zshenv: it masks the output of a !command, which Copilot CLI runs with
# $SHELL -c. Every other zsh gets the user's own ZDOTDIR back, and goes on from there.
# The lines above define the names that begin with __np_.

if [[ -n ${ZSH_EXECUTION_STRING-} && -n ${COPILOT_CLI-} && -z ${COPILOT_HOOK_DIR-} && ! -o interactive && ! -o login &&
	! -t 0 && ! -p /dev/stdin && ! -S /dev/stdin && ! -f /dev/stdin ]]; then
	eval "$__np_restore"
	exec "${__np_filter[@]}" -- "$ZSH_ARGZERO" -c "$ZSH_EXECUTION_STRING"
fi

eval "$__np_restore_zdotdir"
unset __np_filter __np_restore __np_restore_zdotdir
if [[ -r ${ZDOTDIR:-$HOME}/.zshenv ]]; then
	. "${ZDOTDIR:-$HOME}/.zshenv"
fi
