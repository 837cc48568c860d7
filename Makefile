# make            build build/grundy
# make deps       install the missing packages
# make run        work the course's examples, then stay in the REPL
# make test       run the tests; SANITIZE=address,undefined does so under those sanitizers, and TESTS="WORD..."
#                 runs only the tests whose names hold one of the words
# make web        build the playground, build/web/grundy.html; and test-web and lint-web (src/web/web.mk)
# make bench      time the workloads beside their baselines (docs/performance.md)
# make fuzz       run each fuzzer for FUZZ_SECONDS (tests/fuzz/fuzz.mk)
# make catalogues refresh the translations, and list what they lack (src/locale/locale.mk)
# make install    and uninstall, dist and deb (.packaging/install.mk)
# make lint       check the layers (.ci/structure.py), formatting and warnings in C, Python and shell;
#                 `make format` mends the formatting of C

SANITIZE ?=
CFLAGS ?= -O2 $(if $(SANITIZE),-g1,-g)
SYSTEM := $(shell uname -s)
BISON ?= bison
FLEX ?= flex
MSGFMT ?= msgfmt
NAUTY ?= -lnautyL1
SQLITE ?= -lsqlite3
comma := ,
BUILD ?= build$(if $(SANITIZE),/$(subst $(comma),-,$(SANITIZE)))
GENERATED := $(BUILD)/generated

ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS)),0)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
endif
MAKEFLAGS += --no-builtin-rules --no-print-directory

LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -Iinclude -Isrc -isystem $(GENERATED)
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes \
            -Wwrite-strings -Wundef
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer -DSANITIZED) \
              $(UNSANITIZED:%=-fno-sanitize=%)
COMPILE = $(CC) $(LANGUAGE) -fPIC -fno-semantic-interposition $(CPPFLAGS) $(CFLAGS) $(SANITIZERS) -MD -MP -c $< -o $@
LINK = $(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) $^ -o $@
LIBRARIES := -lutf8proc -ljansson $(NAUTY) $(SQLITE) -lm -pthread$(if $(filter Darwin,$(SYSTEM)), -liconv)

# In the order that they are loaded and listed.
GAMES := $(wildcard $(addprefix games/,piles.game tokens.game coins.game boards.game graphs.game wrappers.game \
                                       partizan.game))
CATALOGUES := $(wildcard src/locale/*.po)

# The files named like $2 in the folders up to three deep below $1, but for npm's.
files_below = $(filter-out src/web/node_modules/%,$(wildcard $(addprefix $1/,*/$2 */*/$2 */*/*/$2)))

CLI_SOURCES := $(filter src/cli/%,$(call files_below,src,*.c))
WEB_SOURCES := $(filter src/web/%,$(call files_below,src,*.c))
CORE_SOURCES := $(filter-out src/cli/% src/web/%,$(call files_below,src,*.c))
OUR_C := $(CORE_SOURCES) $(CLI_SOURCES) $(call files_below,tests,*.c)
OUR_HEADERS := $(wildcard include/*.h) $(call files_below,src,*.h) $(call files_below,tests,*.h)
OUR_SHELL := .ci/deps .ci/run $(wildcard .ci/*.sh .packaging/*.sh) $(call files_below,src,*.sh) \
             $(call files_below,tests,*.sh)

PARSERS := $(GENERATED)/parser.h $(GENERATED)/dot_parser.h
CORE_OBJECTS := $(CORE_SOURCES:%.c=$(BUILD)/%.o) \
                $(addprefix $(GENERATED)/,parser.o scanner.o dot_parser.o dot_scanner.o library.o languages.o)
CLI_OBJECTS := $(CLI_SOURCES:%.c=$(BUILD)/%.o)
TEST_HELPERS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
C_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
# Apple's linker has no --wrap.
ifeq ($(SYSTEM),Darwin)
C_TESTS := $(filter-out %/test_allocation,$(C_TESTS))
endif

.PHONY: all deps run test test-programs lint lint-structure lint-scripts lint-format format clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/grundy

# When `deps` is among the goals, nothing else starts until it is done.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

deps:
	@sh .ci/deps build $(filter test lint fuzz deb web test-web lint-web,$(MAKECMDGOALS:format=lint))

$(BUILD)/grundy: $(CLI_OBJECTS) $(BUILD)/libgrundy.a
	@echo "link $@"
	@$(LINK) -ledit $(LIBRARIES)

$(BUILD)/libgrundy.a: $(CORE_OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

# The warnings are kept, so that `lint` need not compile again.
$(BUILD)/%.o: %.c | $(PARSERS)
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) $(WARNINGS) 2> $(@:.o=.warnings); status=$$?; cat $(@:.o=.warnings) >&2; exit $$status

# Their loops over a few words must be unrolled for positions to stay in registers.
$(addprefix $(BUILD)/src/engines/bitboard/,regions.o expand_grid.o expand_rooted.o expand_whole.o): CFLAGS += $(if $(SANITIZE),,-O3)

$(BUILD)/src/base/database.o: LANGUAGE += $(if $(SQLITE),,-DGRUNDY_NO_SQLITE)

$(GENERATED)/%.o: $(GENERATED)/%.c | $(PARSERS)
	@$(COMPILE)

$(GENERATED)/%.c $(GENERATED)/%.h: grammar/%.y | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@echo "bison $<"
	@$(BISON) -Wall -Wno-precedence -Werror --header=$(GENERATED)/$*.h -o $(GENERATED)/$*.c $<

$(GENERATED)/%.c: grammar/%.l | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@echo "flex $<"
	@$(FLEX) -o $@ $<

$(GENERATED)/library.c: src/session/embed.sh $(GAMES)
	@mkdir -p $(@D)
	@sh $^ > $@

$(GENERATED)/languages.c: src/locale/embed.sh $(CATALOGUES) | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@CC="$(CC)" MSGFMT="$(MSGFMT)" sh $^ > $@

run: $(BUILD)/grundy
	@exec $< games/course/tour.game $$([ -t 0 ] && echo -i)

$(C_TESTS): %: %.o $(TEST_HELPERS) $(BUILD)/libgrundy.a
	@$(LINK) $(TEST_LDFLAGS) -lcmocka $(LIBRARIES)

$(BUILD)/tests/unit/test_allocation: TEST_LDFLAGS := -Wl,--wrap=realloc,--wrap=calloc

CHOSEN_C_TESTS := $(foreach test,$(C_TESTS),$(if $(strip $(foreach word,$(or $(TESTS),tests),\
                  $(findstring $(word),$(test:$(BUILD)/%=%).c))),$(test)))

test-programs: all $(CHOSEN_C_TESTS)

test: test-programs
	@python3 tests/run.py $(BUILD) $(TESTS)

lint: lint-structure lint-scripts lint-format $(OUR_C:%=$(BUILD)/lint/%.ok)
	@echo "lint: clean"

lint-structure: | $(AFTER_DEPS)
	@python3 .ci/structure.py

lint-scripts: | $(AFTER_DEPS)
	@flake8 .ci tests
	@shellcheck $(OUR_SHELL)
	@shellcheck --shell=bash .packaging/completion.bash

lint-format: | $(AFTER_DEPS)
	@clang-format --dry-run --Werror $(OUR_C) $(WEB_SOURCES) $(OUR_HEADERS)

# The object is made again whenever a header that it reads changes, and so is this.
$(BUILD)/lint/%.c.ok: $(BUILD)/%.o .clang-tidy
	@mkdir -p $(@D)
	@[ ! -s $(<:.o=.warnings) ] || { cat $(<:.o=.warnings); exit 1; }
	@clang-tidy --quiet $*.c -- $(LANGUAGE) $(CPPFLAGS) $(WARNINGS) > $@ 2>&1 || { cat $@; exit 1; }

format: | $(AFTER_DEPS)
	@clang-format -i $(OUR_C) $(WEB_SOURCES) $(OUR_HEADERS)

clean:
	rm -rf build

-include tests/bench/bench.mk
include tests/fuzz/fuzz.mk .packaging/install.mk src/locale/locale.mk src/web/web.mk

-include $(call files_below,$(BUILD)/src,*.d) $(call files_below,$(BUILD)/tests,*.d) $(wildcard $(GENERATED)/*.d)
