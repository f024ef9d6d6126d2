# Bash completion for ocean-bench. The table that follows this text has these keys:
#   commands                the commands
#   COMMAND:model           its default model
#   COMMAND/MODEL           its options
#   COMMAND/MODEL/          its arguments
#   COMMAND/MODEL/OPTION    the values of an option that takes one
# Among values, FILE stands for the names of files.
# shellcheck shell=bash
declare -gA _ocean_bench_words

# Offers those of the words $1 that complete $2, or the last item of the list $2.
_ocean_bench_offer() {
    local item=${2##*,}
    mapfile -t COMPREPLY < <(compgen -P "${2%"$item"}" -W "${1/FILE/}" -- "$item")
    if [[ $1 == *FILE* ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
    fi
}

_ocean_bench() {
    local word typed=${COMP_WORDS[COMP_CWORD]} before='' model key
    model=${_ocean_bench_words[${COMP_WORDS[1]}:model]-}
    # Bash splits --key=value into three words.
    [[ $typed == = ]] && typed=''
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == = ]] && continue
        [[ $before == --model ]] && model=$word
        before=$word
    done

    key=${COMP_WORDS[1]}/$model
    if [[ -z $before || ${COMP_WORDS[1]} == help ]]; then
        key=commands
    elif [[ $before == -* && ${_ocean_bench_words[$key/$before]+set} ]]; then
        key+=/$before
    elif [[ $typed != -* ]]; then
        key+=/
    fi
    _ocean_bench_offer "${_ocean_bench_words[$key]-}" "$typed"
}

complete -F _ocean_bench ocean-bench
