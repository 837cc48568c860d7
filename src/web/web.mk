# make web        builds the playground, which is the one file build/web/grundy.html
# make test-web   runs the .game scripts under WebAssembly, and drives the page in Chromium; TESTS chooses among them
# make lint-web   checks the TypeScript, and the C as it is compiled for WebAssembly
#
# `make deps` before one of these keeps what it fetches in WEB_LIBRARIES and src/web/node_modules, which `make clean`
# leaves alone.

EMCC ?= emcc
WEB_CFLAGS ?= -O2
export WEB_LIBRARIES ?= .web-libraries
WEB := $(BUILD)/web
NPM_BIN := src/web/node_modules/.bin

.PHONY: web test-web test-web-programs lint-web lint-web-types lint-web-style

web: $(WEB)/grundy.html

# The core.

NAUTY_SOURCES := $(addprefix nauty/,nauty.c nautil.c naugraph.c schreier.c naurng.c)
JANSSON_SOURCES := $(addprefix jansson/,dump.c error.c hashtable.c hashtable_seed.c load.c memory.c pack_unpack.c \
                                        strbuffer.c strconv.c utf.c value.c)
LIBRARY_SOURCES := utf8proc/utf8proc.c $(JANSSON_SOURCES) $(NAUTY_SOURCES)
LIBRARY_OBJECTS := $(LIBRARY_SOURCES:%.c=$(WEB)/libraries/%.o)
LIBRARY_FILES := $(LIBRARY_SOURCES:%=$(WEB_LIBRARIES)/%)

OUR_WEB_OBJECTS := $(patsubst %.c,$(WEB)/%.o,$(CORE_SOURCES) $(WEB_SOURCES))
WEB_OBJECTS := $(OUR_WEB_OBJECTS) $(LIBRARY_OBJECTS) \
               $(addprefix $(WEB)/generated/,parser.o scanner.o dot_parser.o dot_scanner.o library.o languages.o)

WEB_LANGUAGE := $(LANGUAGE) -DGRUNDY_NO_SQLITE -DGRUNDY_NO_COMPILER \
                $(addprefix -isystem $(WEB_LIBRARIES)/,. utf8proc jansson xxhash)
# With WebAssembly's own exceptions, no frame of JavaScript lies between two of C, so a call can be suspended.
WEB_FEATURES := -sSUPPORT_LONGJMP=wasm -mbulk-memory -msign-ext -mnontrapping-fptoint
WEB_COMPILE = $(EM_COMPILER_WRAPPER) $$(cat $(WEB)/compiler) $(WEB_CFLAGS) -MD -MP -c $< -o $@

# emcc takes longer to start than most files take to compile, so it is only asked which clang it runs, and how.
$(WEB)/compiler: | $(AFTER_DEPS)
	@mkdir -p $(@D)
	@command -v $(EMCC) > /dev/null || { echo "$(EMCC) is missing. Run: make deps web" >&2; exit 1; }
	@EM_COMPILER_WRAPPER=echo $(EMCC) -E src/web/context/host.c | cut -d ' ' -f 1 > $@
	@env -u EM_COMPILER_WRAPPER $(EMCC) --cflags $(WEB_FEATURES) >> $@
	@echo $(filter -m%,$(WEB_FEATURES)) >> $@

$(WEB_OBJECTS): $(WEB)/compiler

$(LIBRARY_FILES) $(NPM_BIN)/esbuild: | $(AFTER_DEPS)
	@[ -e $@ ] || { echo "$@ is missing. Run: make deps web" >&2; exit 1; }

$(OUR_WEB_OBJECTS): $(WEB)/%.o: %.c | $(PARSERS) $(LIBRARY_FILES)
	@mkdir -p $(@D)
	@echo "emcc $<"
	@$(WEB_COMPILE) $(WEB_LANGUAGE) $(WARNINGS) 2> $(@:.o=.warnings); status=$$?; cat $(@:.o=.warnings) >&2; exit $$status

$(WEB)/generated/%.o: $(GENERATED)/%.c | $(PARSERS) $(LIBRARY_FILES)
	@mkdir -p $(@D)
	@$(WEB_COMPILE) $(WEB_LANGUAGE)

# The catalogues spell PRId64 as the compiler does, so the native table will not serve.
$(WEB)/generated/languages.c: src/locale/embed.sh $(CATALOGUES) | $(WEB)/compiler
	@mkdir -p $(@D)
	@CC="$$(cat $(WEB)/compiler)" MSGFMT="$(MSGFMT)" sh $^ > $@

$(WEB)/generated/languages.o: $(WEB)/generated/languages.c
	@$(WEB_COMPILE) $(WEB_LANGUAGE)

$(LIBRARY_OBJECTS): $(WEB)/libraries/%.o: $(WEB_LIBRARIES)/%.c
	@mkdir -p $(@D)
	@$(WEB_COMPILE) -w -I$(WEB_LIBRARIES) $(LIBRARY_DEFINES)

$(WEB)/libraries/nauty/%.o: LIBRARY_DEFINES := -DWORDSIZE=64 -DMAXN=WORDSIZE
$(WEB)/libraries/jansson/%.o: LIBRARY_DEFINES := -DHAVE_CONFIG_H -I$(WEB_LIBRARIES)/jansson

# Linking at -O1 skips wasm-opt, which is slow and gains little, and keeps the names that context/core.ts uses. Debian's
# emscripten finds its own modules only through NODE_PATH.
$(WEB)/core.js $(WEB)/core.wasm &: $(WEB_OBJECTS) src/web/web.mk
	@echo "link $(WEB)/core.wasm"
	@NODE_PATH=/usr/share/nodejs $(EMCC) -O1 $(WEB_FEATURES) $(WEB_OBJECTS) -o $(WEB)/core.js --no-entry \
	    -sMODULARIZE -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT -sASSERTIONS=0 -sFORCE_FILESYSTEM \
	    -sEXPORTED_RUNTIME_METHODS=FS -sEXPORTED_FUNCTIONS=_malloc -sERROR_ON_UNDEFINED_SYMBOLS=1 \
	    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sTOTAL_STACK=8MB -sINITIAL_MEMORY=16MB \
	    --js-library src/web/context/imports.js -Wl,--strip-debug,--compress-relocations

# The page.

$(WEB)/licences.txt: $(LIBRARY_FILES)
	@mkdir -p $(@D)
	@for name in utf8proc jansson nauty xxhash; do echo "== $$name =="; cat $(WEB_LIBRARIES)/$$name/licence || exit; done > $@
	@{ echo "== emscripten =="; echo "Copyright (c) the Emscripten authors, under the MIT licence as musl is."; \
	   echo "== musl =="; cat "$$($(EMCC:emcc=em-config) EMSCRIPTEN_ROOT)/system/lib/libc/musl/COPYRIGHT"; } >> $@

PAGE_SOURCES := $(foreach kind,ts css html,$(filter src/web/%,$(call files_below,src,*.$(kind)))) \
                $(wildcard docs/*.md docs/*.svg) $(call files_below,games,*.game) $(CATALOGUES)

BUNDLE := NODE_PATH=src/web/node_modules node $(WEB)/bundle.cjs $(WEB)
BUNDLED := $(addprefix $(WEB)/,bundle.cjs core.js core.wasm licences.txt) $(PAGE_SOURCES)

$(WEB)/bundle.cjs: $(wildcard src/web/build/*.ts) | $(NPM_BIN)/esbuild
	@$(NPM_BIN)/esbuild src/web/build/bundle.ts --bundle --platform=node --external:esbuild --log-level=warning --outfile=$@

$(WEB)/grundy.html: $(BUNDLED)
	@echo "bundle $@"
	@$(BUNDLE)

# The checks.

# A page that has contexts and nothing else.
$(WEB)/contexts.html: tests/web/contexts_page.mjs $(BUNDLED)
	@$(BUNDLE) $< $@

$(WEB)/core.cjs: src/web/context/core.ts $(WEB)/core.js | $(NPM_BIN)/esbuild
	@$(NPM_BIN)/esbuild $< --bundle --platform=node --alias:embedded:core=$(abspath $(WEB)/core.js) --log-level=warning \
	    --outfile=$@

WEB_TESTS := $(if $(TESTS),$(foreach word,$(TESTS),$(wildcard tests/web/*$(word)*.test.mjs)),$(wildcard tests/web/*.test.mjs))

test-web-programs: web $(WEB)/contexts.html $(WEB)/core.cjs

test-web: test-web-programs
	@[ -n "$(strip $(WEB_TESTS))" ] || { echo "no test in tests/web has one of those words in its name" >&2; exit 1; }
	@GRUNDY_WEB=$(WEB) GRUNDY_PAGE=$(WEB)/grundy.html node --test --test-reporter=spec --test-concurrency=2 $(WEB_TESTS)

lint-web: lint-web-types lint-web-style $(WEB_SOURCES:%=$(WEB)/lint/%.ok) $(OUR_WEB_OBJECTS)
	@! cat $(OUR_WEB_OBJECTS:.o=.warnings) | grep ''
	@echo "lint-web: clean"

lint-web-types: | $(NPM_BIN)/esbuild
	@$(NPM_BIN)/tsc -p src/web

lint-web-style: | $(NPM_BIN)/esbuild
	@$(NPM_BIN)/prettier --config src/web/.prettierrc --log-level warn --check '{src,tests}/web/**/*.{ts,js,mjs,css}'
	@$(NPM_BIN)/eslint -c src/web/eslint.config.js --max-warnings 0 src/web tests/web

$(WEB)/lint/%.c.ok: $(WEB)/%.o .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $*.c -- $$(sed 1d $(WEB)/compiler) $(WEB_LANGUAGE) $(WARNINGS) > $@ 2>&1 || { cat $@; exit 1; }

-include $(WEB_OBJECTS:.o=.d)
