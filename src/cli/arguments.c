/* The options, their help, and the messages about a wrong one. */
#include "cli/arguments.h"

#include <ctype.h>
#include <getopt.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/messages.h"
#include "grundy.h"

enum {
    OPTION_FILE = 1,
    OPTION_COLOUR = 256,
    OPTION_LANGUAGE,
    OPTION_TIME,
    OPTION_MEMORY,
    OPTION_THREADS,
    OPTION_CACHE,
    OPTION_REQUESTS,
    OPTION_LSP,
    OPTION_MARK,
    OPTION_FEEDBACK,
    OPTION_VERSION,
    /* An option that only sets a GrundyFlag is this plus the flag. */
    OPTION_FLAG = 512
};
enum { MOST_THREADS = 1024 };

static const struct option options[] = {
    {"no-library", no_argument, NULL, OPTION_FLAG + GRUNDY_NO_LIBRARY},
    {"plain", no_argument, NULL, OPTION_FLAG + GRUNDY_PLAIN},
    {"json", no_argument, NULL, OPTION_FLAG + GRUNDY_JSON},
    {"requests", no_argument, NULL, OPTION_REQUESTS},
    {"lsp", no_argument, NULL, OPTION_LSP},
    {"mark", required_argument, NULL, OPTION_MARK},
    {"feedback", required_argument, NULL, OPTION_FEEDBACK},
    {"sandbox", no_argument, NULL, OPTION_FLAG + GRUNDY_SANDBOX},
    {"color", required_argument, NULL, OPTION_COLOUR},
    {"colour", required_argument, NULL, OPTION_COLOUR},
    {"lang", required_argument, NULL, OPTION_LANGUAGE},
    {"time-limit", required_argument, NULL, OPTION_TIME},
    {"memory-limit", required_argument, NULL, OPTION_MEMORY},
    {"threads", required_argument, NULL, OPTION_THREADS},
    {"cache", required_argument, NULL, OPTION_CACHE},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {NULL, 0, NULL, 0},
};

static const char *const usage =
    TRANSLATABLE("Usage: grundy [OPTION]... [FILE]... [-e TEXT]...\n"
                 "   or: grundy --mark EXERCISE [OPTION]... SUBMISSION...\n"
                 "Solves combinatorial games written in .game files.\n"
                 "\n"
                 "With no FILE or -e, starts the REPL, or reads statements from a pipe.\n"
                 "\n"
                 "  -e TEXT               run TEXT; files and texts run in the order given\n"
                 "  -i                    afterwards, stay in the REPL\n"
                 "  --json                one JSON object a line for each result, check and error\n"
                 "  --requests            afterwards, give one JSON reply to each JSON request on standard input\n"
                 "  --lsp                 be an editor's language server, on standard input and output\n"
                 "  --mark EXERCISE       mark each submission, and print the marks as CSV\n"
                 "  --feedback FOLDER     with --mark, also write each student's feedback there\n"
                 "  --no-library          without the bundled games\n"
                 "  --plain               no shortcuts: the reference evaluator alone\n"
                 "  --sandbox             programs may not read or write files; no history is kept\n"
                 "  --time-limit SECONDS  for each statement\n"
                 "  --memory-limit SIZE   such as 500M or 2G; by default, half of what is available\n"
                 "  --threads N           the most threads to use; by default, one for each available core\n"
                 "  --cache FILE          keep results in FILE, so that a later run resumes from them\n"
                 "  --color WHEN          auto, always or never; auto respects NO_COLOR\n"
                 "  --lang LANGUAGE       en or fr; by default GRUNDY_LANG, or the locale in the REPL\n"
                 "  --help, --version\n"
                 "\n"
                 "Example: grundy -e 'winning nim(3, 4, 5)'\n"
                 "\n"
                 "Exit status: 0 success, 1 a check failed, 2 an error in the input or the call,\n"
                 "3 a limit was reached, 130 interrupted.\n");

static _Noreturn void finish_with(const char *text) {
    exit(fputs(text, stdout) < 0 || fflush(stdout) != 0 ? GRUNDY_ERROR : GRUNDY_OK);
}

static _Noreturn void refuse_value(const char *option, const char *wanted) {
    char *shown = printable(optarg);
    fprintf(stderr, localised("grundy: error: %s needs %s, but got `%s`\n"), option, localised(wanted), shown);
    free(shown);
    exit(GRUNDY_ERROR);
}

/* How many pairs of neighbouring letters in `typed` also stand side by side in `name`, in either order. */
static size_t shared_pairs(const char *typed, size_t size, const char *name) {
    size_t count = 0;
    for (size_t i = 0; i + 1 < size; i++) {
        char first = (char)tolower((unsigned char)typed[i]), second = (char)tolower((unsigned char)typed[i + 1]);
        count += strstr(name, (char[]){first, second, '\0'}) || strstr(name, (char[]){second, first, '\0'});
    }
    return count;
}

/* The option that shares most pairs of letters with the argument, if it has at least half of them; or else NULL. */
static const char *likely_option(const char *argument) {
    const char *typed = argument + strspn(argument, "-"), *best = NULL;
    size_t size = strcspn(typed, "="), most = 0;
    for (const struct option *option = options; option->name; option++) {
        size_t count = shared_pairs(typed, size, option->name);
        if (count <= most) continue;
        most = count;
        best = option->name;
    }
    return most >= 2 && 2 * most + 1 >= size ? best : NULL;
}

static _Noreturn void refuse_option(const char *argument, bool lacks_value) {
    const char *likely = lacks_value ? NULL : likely_option(argument);
    char *shown = printable(argument);
    fprintf(stderr,
            lacks_value ? localised("grundy: error: `%s` needs a value after it\n")
                        : localised("grundy: error: unknown option `%s`\n"),
            shown);
    free(shown);
    if (likely)
        fprintf(stderr, localised("  Did you mean `--%s`?\n"), likely);
    else
        fputs(localised("  `grundy --help` lists the options.\n"), stderr);
    exit(GRUNDY_ERROR);
}

static ColourChoice read_colour(void) {
    static const char *const words[] = {[COLOUR_AUTO] = "auto", [COLOUR_ALWAYS] = "always", [COLOUR_NEVER] = "never"};
    for (ColourChoice choice = COLOUR_AUTO; choice <= COLOUR_NEVER; choice++)
        if (strcmp(optarg, words[choice]) == 0) return choice;
    refuse_value("--color", "auto, always or never");
}

static double read_seconds(void) {
    char *end;
    double seconds = strtod(optarg, &end);
    if (!(seconds > 0) || (*end && strcmp(end, "s") != 0))
        refuse_value("--time-limit", "a number of seconds, such as 10 or 0.5");
    return seconds;
}

static size_t read_bytes(void) {
    static const char units[] = "KMGT";
    const double smallest = 1 << 20, largest = (double)(SIZE_MAX / 2);
    char *end;
    double bytes = strtod(optarg, &end);
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    for (const char *step = units; unit && step <= unit; step++) bytes *= 1024;
    end += unit != NULL;
    if (!(bytes >= smallest) || (*end && strcasecmp(end, "B") != 0 && strcasecmp(end, "iB") != 0))
        refuse_value("--memory-limit", "a size of at least 1M, such as 500M or 2G");
    return (size_t)(bytes < largest ? bytes : largest);
}

static unsigned read_threads(void) {
    char *end;
    long count = strtol(optarg, &end, 10);
    if (*end || count < 1 || count > MOST_THREADS) refuse_value("--threads", "a number from 1 to 1024");
    return (unsigned)count;
}

/* The leading - keeps files and -e in their order, and the : stops getopt from printing messages of its own. */
static const char short_options[] = "-:e:ih";

/* This is a pass of its own, so that the language holds for the help and for mistakes in the options before it.
 * Returns whether a language was asked for. */
static bool read_language(int argc, char **argv) {
    const char *variable = getenv("GRUNDY_LANG"), *code = variable ? grundy_language_code(variable) : NULL;
    if (code) set_command_language(code);
    for (int option; (option = getopt_long(argc, argv, short_options, options, NULL)) != -1;) {
        if (option != OPTION_LANGUAGE) continue;
        code = grundy_language_code(optarg);
        if (!code) refuse_value("--lang", "en or fr");
        set_command_language(code);
    }
    optind = 0;
    return code || (variable && variable[0]);
}

/* The first of POSIX's variables that is set names the locale, which need not be installed. */
static void follow_locale(void) {
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG", NULL};
    for (const char *const *variable = variables; *variable; variable++) {
        const char *locale = getenv(*variable);
        if (!locale || !locale[0]) continue;
        if (grundy_language_code(locale)) set_command_language(grundy_language_code(locale));
        return;
    }
}

static _Noreturn void refuse(const char *message) {
    fputs(message, stderr);
    exit(GRUNDY_ERROR);
}

static void check_together(const CommandLine *line) {
    if (line->serves_editor &&
        (line->input_count > 0 || line->interactive || line->serves_requests || line->exercise || line->cache))
        refuse(localised("grundy: error: `--lsp` runs nothing, and gets its files from the editor\n"
                         "  Leave out files, `-e`, `-i`, `--requests`, `--mark` and `--cache`.\n"));
    if (line->serves_requests && line->interactive)
        refuse(localised(
            "grundy: error: `-i` and `--requests` would both read standard input\n  Leave one of them out.\n"));
    if (line->feedback_folder && !line->exercise)
        refuse(localised("grundy: error: `--feedback` goes with `--mark`\n"
                         "  Write: grundy --mark exercise.game --feedback out class/*.game\n"));
    if (!line->exercise) return;
    if (line->cache)
        refuse(localised("grundy: error: `--cache` does not go with `--mark`\n"
                         "  Leave it out, so that no student's marks depend on another's work.\n"));
    bool only_files = !line->interactive && !line->serves_requests;
    for (size_t i = 0; i < line->input_count; i++) only_files &= line->inputs[i].is_file;
    if (!only_files || line->input_count == 0)
        refuse(localised("grundy: error: `--mark` takes an exercise and the students' files, with no `-e`, `-i` or "
                         "`--requests`\n  Write: grundy --mark exercise.game class/*.game\n"));
}

void arguments_parse(int argc, char **argv, CommandLine *line) {
    line->has_language = read_language(argc, argv);
    for (int at = 1, option; (option = getopt_long(argc, argv, short_options, options, NULL)) != -1; at = optind) {
        switch (option) {
        case OPTION_FILE:
        case 'e': line->inputs[line->input_count++] = (ProgramArgument){optarg, option == OPTION_FILE}; break;
        case 'i': line->interactive = true; break;
        case 'h': finish_with(localised(usage));
        case OPTION_VERSION: finish_with("grundy " GRUNDY_VERSION "\n");
        case OPTION_REQUESTS: line->serves_requests = true; break;
        case OPTION_LSP: line->serves_editor = true; break;
        case OPTION_MARK: line->exercise = optarg; break;
        case OPTION_FEEDBACK: line->feedback_folder = optarg; break;
        case OPTION_CACHE: line->cache = optarg; break;
        case OPTION_COLOUR: line->colour = read_colour(); break;
        case OPTION_LANGUAGE: break;
        case OPTION_TIME: line->time_limit = read_seconds(); break;
        case OPTION_MEMORY: line->memory_limit = read_bytes(); break;
        case OPTION_THREADS: line->threads = read_threads(); break;
        case ':':
        case '?': refuse_option(argv[at], option == ':');
        default: line->flags |= (unsigned)(option - OPTION_FLAG);
        }
    }
    for (int i = optind; i < argc; i++) line->inputs[line->input_count++] = (ProgramArgument){argv[i], true};
    if (line->serves_requests) line->flags |= GRUNDY_JSON;
    bool at_terminal = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && !(line->flags & GRUNDY_JSON);
    if (!line->has_language && at_terminal && arguments_ask_for_repl(line)) follow_locale();
    check_together(line);
}
