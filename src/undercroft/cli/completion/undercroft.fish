function __undercroft_complete
    set -l words (commandline -opc)
    set -l begun (commandline -ct)
    set -l line (string join ' ' -- (string escape -- $words) "$begun")
    set -l program (string replace -r '^~/' "$HOME/" -- $words[1])
    type -q $program; or return
    for answer in ($program completion fish --line "$line" 2>/dev/null </dev/null)
        if test "$answer" = '<files>'
            set -l flag (string match -r -- '^--[^=]*=' "$begun")
            set -l path (string replace -r -- '^--[^=]*=' '' "$begun")
            # A command that fish does not know gets its ordinary completion of files.
            for file in (complete --do-complete "__undercroft_file $path")
                printf '%s\n' "$flag$file"
            end
        else
            printf '%s\n' $answer
        end
    end
end
complete --command undercroft --erase
complete --command undercroft --no-files --arguments '(__undercroft_complete)'
