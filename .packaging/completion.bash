# bash completion for grundy
_grundy() {
    local word=${COMP_WORDS[COMP_CWORD]}
    COMPREPLY=()
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --lang) mapfile -t COMPREPLY < <(compgen -W 'en fr' -- "$word") ;;
    --color) mapfile -t COMPREPLY < <(compgen -W 'auto always never' -- "$word") ;;
    --feedback) mapfile -t COMPREPLY < <(compgen -d -- "$word") ;;
    -e | --threads | --time-limit | --memory-limit) ;;
    *)
        if [[ $word == -* ]]; then
            mapfile -t COMPREPLY < <(compgen -W '-e -i --json --requests --no-library --plain --sandbox --time-limit
                --memory-limit --threads --cache --lsp --mark --feedback --color --lang --help --version' -- "$word")
        else
            mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X '!*.game' -- "$word")
        fi
        ;;
    esac
}
complete -o filenames -F _grundy grundy
