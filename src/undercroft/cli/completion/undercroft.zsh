_undercroft() {
    local answer word meaning entry line="${(j: :)words[1,CURRENT-1]} $PREFIX"
    local -a whole begun
    for answer in ${(f)"$(${(Q)~words[1]} completion zsh --line "$line" 2>/dev/null </dev/null)"}; do
        if [[ $answer == '<files>' ]]; then
            compset -P '--*='
            _files
            return
        fi
        word=${answer%%$'\t'*} meaning=${answer#*$'\t'}
        entry=${word//:/\\:}${meaning:+:$meaning}
        if [[ $word == *= ]]; then begun+=("$entry"); else whole+=("$entry"); fi
    done
    _describe undercroft whole -- begun -S ''
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _undercroft undercroft
