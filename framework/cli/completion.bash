# shellcheck shell=bash
# Bash completion for torus. Commands, options and models come from the program itself.

_torus_words() {
  local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]}
  if ((COMP_CWORD == 1)); then
    "$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'
    echo --help --version
    return
  fi
  case $previous in
    --backend | --sync | --summary | --style)
      "$program" run --help | tr -s ' \n' ' ' | sed -n "s/.* $previous NAME {\([^}]*\)}.*/\1/p" | tr -d ,
      echo
      ;;
    --precision) echo f32 f64 ;;
    --math) echo strict native ;;
    --header | --index) echo yes no ;;
    --decimal) echo point comma ;;
    --cache) echo l1 l2 ;;
    --draw) echo placement loads steps ;;
    --as) echo cuda ptx ;;
    *)
      if [[ $word == -* ]]; then
        "$program" "$command" --help | sed -n 's/^  \(-[a-z] \[ \)\?\(--[a-z-]*\).*/\2/p'
      elif ((COMP_CWORD == 2)) && "$program" "$command" --help | grep '^Usage: .*MODEL' >/dev/null; then
        "$program" models | cut -d ' ' -f 1
        compgen -G "*.torus"
      fi
      ;;
  esac
}

_torus() {
  local candidate
  COMPREPLY=()
  while read -r candidate; do
    [[ -n $candidate && $candidate == "$2"* ]] && COMPREPLY+=("$candidate")
  done < <(_torus_words "$@" 2>/dev/null | tr ' ' '\n')
}

# Where nothing matches, the shell offers files.
complete -o default -F _torus torus
