# Completion of backtrack for bash. Every name comes from the program's own help, so none goes stale.

# The first word of each row under a heading of the help.
_backtrack_terms() { sed -n "/^$1:\$/,/^\$/ s/^  \([^ ][^ ]*\).*/\1/p"; }

# The names under a key of `problems --format json`.
_backtrack_names() { sed -nE "s/.*\"$1\":(\[[^]]*\]|\"[^\"]*\").*/\1/p" | tr -s '[]",' '    '; }

_backtrack() {
    local program=${1/#\~\//$HOME/} word=$2 previous=$3
    local help verbs problems verb='' problem='' each names='' before=''
    help=$("$program" --help 2>/dev/null) || return
    verbs=$(_backtrack_terms Verbs <<<"$help")
    problems=$(_backtrack_terms Problems <<<"$help")
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $verb ]]; then
            if grep -qxF -e "$each" <<<"$verbs"; then verb=$each; fi
        elif [[ -z $problem ]] && grep -qxF -e "$each" <<<"$problems"; then
            problem=$each
            help=$("$program" solve "$problem" --help 2>/dev/null)
        fi
    done

    # Bash splits --option=value into three words.
    if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi
    local strategies=("$program" problems ${problem:+"$problem"} --format json) row=''
    if [[ $previous == --* ]]; then row=$(grep -e "^  $previous [A-Z]" <<<"$help"); fi

    case ${row:+$previous} in
        --strategy) names="auto $("${strategies[@]}" | _backtrack_names strategy)" ;;
        --row) names=$("${strategies[@]}" | _backtrack_names strategy) ;;
        --order) names=$("${strategies[@]}" | _backtrack_names orderings) ;;
        --method) names=$("${strategies[@]}" | _backtrack_names methods) ;;
        --prune)
            names="none $("${strategies[@]}" | _backtrack_names pruners)"
            before=${word%"${word##*,}"}
            ;;
        --device) names='auto cpu gpu' ;;
        --for) names='count solve' ;;
        --format)
            case $verb in
                solve | resume) names='text json svg' ;;
                merge) names='text json svg csv' ;;
                compare) names='text json csv markdown html' ;;
                tree) names='text dot html' ;;
                *) names='text json' ;;
            esac
            ;;
        --*) names=$(sed -n 's/.*(\(.*\); the first is the default)$/\1/p' <<<"$row" | tr , ' ') ;;
        *)
            if [[ $word == -* ]]; then
                names="$(_backtrack_terms Options <<<"$help") $(_backtrack_terms Arguments <<<"$help")"
            elif [[ -z $verb ]]; then
                names=$verbs
            elif [[ -z $problem && $verb != resume && $verb != merge ]]; then
                names=$problems
            fi
            ;;
    esac
    mapfile -t COMPREPLY < <(compgen -P "$before" -W "$names" -- "${word#"$before"}" | sort -u)
}

# Where it offers nothing, bash offers files.
complete -o default -F _backtrack backtrack
