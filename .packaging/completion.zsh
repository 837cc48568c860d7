#compdef grundy
_arguments \
    '*-e[run a text]:program' \
    '-i[afterwards, stay in the REPL]' \
    '--json[one JSON object a line]' \
    '--requests[one JSON reply to each JSON request]' \
    '--lsp[be a language server]' \
    '--mark[mark submissions against an exercise]:exercise:_files -g "*.game"' \
    '--feedback[the folder for feedback]:folder:_files -/' \
    '--no-library[without the bundled games]' \
    '--plain[the reference evaluator alone]' \
    '--sandbox[no reading or writing of files]' \
    '--time-limit[seconds for each statement]:seconds' \
    '--memory-limit[such as 500M or 2G]:size' \
    '--cache[keep results in this file]:file:_files' \
    '--threads[the most threads to use]:count' \
    '--lang[the language of messages]:language:(en fr)' \
    '--color[when to use colour]:when:(auto always never)' \
    '(- *)--help[show the usage]' \
    '(- *)--version[show the version]' \
    '*:file:_files -g "*.game"'
