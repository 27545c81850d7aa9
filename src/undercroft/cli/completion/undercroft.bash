_undercroft() {
    local line=${COMP_LINE:0:COMP_POINT} program=${1/#\~\//$HOME/} word meaning
    # Bash breaks a word at = and :, and replaces only the last piece, which is $2.
    local head=${line%"$2"}
    head=${head##*[[:space:]]}
    head=${head//[\'\"]/}
    COMPREPLY=()
    while IFS=$'\t' read -r word meaning; do
        case $word in
            '<files>') compopt -o default 2>/dev/null; continue ;;
            *=) compopt -o nospace 2>/dev/null ;;
        esac
        COMPREPLY+=("${word#"$head"}")
    done < <("$program" completion bash --line "$line" 2>/dev/null </dev/null)
}
complete -F _undercroft undercroft
