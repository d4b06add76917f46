- id: np-decide
  name: the commit message explains why
  description: Asks a local model whether the commit message explains why. It only warns, unless args has --expect.
  # The file comes last, after the user's args. Someone without np-decide can still commit.
  entry: >-
    bash -c 'command -v np-decide >/dev/null || { echo "np-decide is not installed"; exit 0; };
    exec np-decide "${@:1:$#-1}" --commit-msg "${@: -1}"' np-decide
  language: system
  stages: [commit-msg]
  always_run: true
  verbose: true # pre-commit hides the output of a hook that passes
