#!/bin/sh
# Writes the template of the catalogues, with every message in the source, on standard output. Run it from the top.
set -eu
LC_ALL=C
export LC_ALL

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
our_files() { find src -name node_modules -prune -o -name "$1" -print | sort; }
sources=$(our_files '*.[ch]')

extract() {
    xgettext --language=C --from-code=UTF-8 --add-location=file --add-comments=TRANSLATORS: --keyword --force-po \
        --package-name=grundy "$@"
}

# xgettext would take the quotes in a scanner's patterns for the starts of strings, so it reads the C made from them.
mkdir "$folder/grammar"
for scanner in grammar/*.l; do "${FLEX:-flex}" -o "$folder/$scanner" "$scanner"; done

# A keyword is a function that translates an argument, with that argument's number; `c` marks the context.
keywords=$(printf -- '--keyword=%s ' TRANSLATABLE _ translate:2 translate_plural:2,3 \
    language_lookup:3 message_printf:2 localised refuse_value:2 \
    SENTENCE:2c,3 SAY:2c,3 PLURAL:2c,3,4 \
    raise_error:2 raise_error_at:3 raise_limit:2 problem_new:4 value_mismatch:3 field_mismatch:3 \
    error_list_add:3 LOAD_ERROR:3 fault_say:3 scanner_refuse:2 REFUSE dot_refuse:2 warn:3 warn_here:2 \
    executor_refuse:2 is_one_of:3 BUILTIN:7 BUILTIN_WITH_ID:8 BUILTIN_WITH_HOOKS:9 FOLD:8)
# shellcheck disable=SC2086 # these are lists of words
extract --directory="$folder" --directory=. $keywords -o "$folder/1.pot" $sources grammar/*.[yl]
# A call gives one message, so the built-ins' usage needs a pass of its own.
# shellcheck disable=SC2086
extract --keyword=BUILTIN:6 --keyword=BUILTIN_WITH_ID:7 --keyword=BUILTIN_WITH_HOOKS:8 --keyword=FOLD:7 \
    -o "$folder/2.pot" $sources
extract --keyword=TRANSLATABLE --extract-all -o "$folder/3.pot" src/session/help_topics.c

# From the library: each file's title, each run of `##` lines, and the text of each error("...").
awk '
function quoted(text) { gsub(/[\\"]/, "\\\\&", text); return text }
function entry(text) { printf "#: %s\nmsgid \"%s\"\nmsgstr \"\"\n\n", FILENAME, text }
BEGIN { printf "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\n" }
FNR == 1 { entry(quoted(substr($0, 3))) }
/^## / { help = help (help == "" ? "" : "\\n") quoted(substr($0, 4)); next }
help != "" { entry(help); help = "" }
match($0, /error\("([^"\\]|\\.)*"/) { entry(substr($0, RSTART + 7, RLENGTH - 8)) }
' games/*.game > "$folder/4.pot"

# xgettext does not read TypeScript, so each t("...") of the playground is copied out as C.
scripts=$(our_files '*.ts')
for script in $scripts; do
    mkdir -p "$folder/${script%/*}"
    tr '\n' ' ' < "$script" | grep -oE '[^[:alnum:]_]t\( *"([^"\\]|\\.)*"' | sed 's/^.//; s/$/);/' > "$folder/$script"
done
# shellcheck disable=SC2086
extract --directory="$folder" --keyword=t -o "$folder/5.pot" $scripts

xgettext --add-location=file --package-name=grundy -o - "$folder"/[1-5].pot src/locale/system.pot
